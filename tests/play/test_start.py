import pytest
from django.apps import apps

from games.models import Device, Game, Player
from games.people.middleware import DEVICE_COOKIE
from games.people.players import KEPT_FOR
from games.words.notices import Notice
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find
from tests.saved import Visitor

pytestmark = pytest.mark.django_db


def start(client, **form):
    return client.post(
        "/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "mellem", **form}, follow=True
    )


def test_reading_creates_no_rows_and_no_guest(client):
    response = client.get("/")
    assert 'value="1" checked' in response.text
    assert 'value="let" checked' in response.text
    assert DEVICE_COOKIE not in response.cookies
    assert not any(m.objects.exists() for m in apps.get_app_config("games").get_models())


@pytest.mark.parametrize(("opponents", "last_name"), [(1, "Ida"), (2, "Otto"), (3, "Karla")])
def test_spil_deals_and_plays_up_to_the_visitors_turn(client, opponents, last_name):
    response = start(client, opponents=opponents, level="svaer")
    game = Game.objects.get()
    assert [seat.level for seat in game.seat_list] == ["", *["svaer"] * opponents]
    assert game.current_round().turn == 0
    assert f">{last_name}</b>" in response.text


def test_the_guest_cookie_is_long_lived_hidden_from_scripts_and_not_stored(client):
    start(client)
    cookie = client.cookies[DEVICE_COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (KEPT_FOR.total_seconds(), True)
    assert Device.objects.get().key != cookie.value


@pytest.mark.parametrize("junk", ["x" * 101, "a b", "æøå", "\0"])
def test_a_cookie_that_cannot_be_ours_is_replaced(client, junk):
    client.cookies[DEVICE_COOKIE] = junk
    start(client)
    assert client.cookies[DEVICE_COOKIE].value != junk


@pytest.mark.parametrize(
    "form", [{**USUAL_MATCH, "opponents": 4}, {"level": "x"}, {"giving_up": "x"}]
)
def test_a_bad_setup_is_explained_and_stores_nothing(client, form):
    assert Notice.BAD_SETUP.value in start(client, **form).text
    assert not Player.objects.exists()


def test_a_start_from_an_old_page_keeps_the_match(client):
    start(client)
    assert Notice.MATCH_IN_PROGRESS.value in start(client, opponents=3).text
    assert Game.objects.get().status == "playing"


def test_ny_kamp_asks_first_and_offers_the_last_choice():
    visitor = Visitor()
    start(visitor, opponents=3, level="let")
    game = Game.objects.get()
    sheet = visitor.look(game, show="new_match").text
    assert "Vil du opgive kampen?" in sheet
    assert 'value="3" checked' in sheet
    assert 'value="let" checked' in sheet

    for _ in range(2):  # the second is a resent form
        start(visitor, giving_up=game.pk)
    assert [g.status for g in Game.objects.order_by("pk")] == ["abandoned", "playing"]


def test_nobody_can_give_up_anothers_match(visitor, stranger):
    game = visitor.seated_at(find(can_place))
    start(stranger, giving_up=game.pk)
    game.refresh_from_db()
    assert game.status == "playing"
