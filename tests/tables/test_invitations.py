import pytest
from django.test import Client

from games.models import Game, Player
from games.people.searches import Searches
from games.tables import invitations, setup
from games.words.notices import Notice, Refused
from tests.contexts import ways_to_a_deal
from tests.forms import USUAL_MATCH
from tests.saved import HTMX, Visitor, sent_on, stored_state
from tests.tables.helpers import hand_in, invite

pytestmark = pytest.mark.django_db


def names(game):
    game.refresh_from_db()
    return [seat.name for seat in game.seat_list]


def test_opening_the_link_shows_who_invites_and_takes_no_seat(visitor, client):
    game, link = invite(visitor)
    before = stored_state(game)
    page = client.get(link)
    assert 'og:title" content="Mormor inviterer dig til trekantdomino"' in page.text
    assert 'content="noindex"' in page.text
    assert client.head(link).status_code == 200
    assert (stored_state(game), Player.objects.count()) == (before, 1)
    for response in (page, visitor.get(game.get_absolute_url()), visitor.get("/spil/")):
        assert ways_to_a_deal(response) == []


def test_the_match_starts_when_the_table_is_full(visitor):
    game, link = invite(visitor, seat3="svaer", seat4="person")
    news = f"/spil/{game.pk}/nyt/?revision=0"
    assert Client().get(news).status_code == 204
    assert "Du sidder ved bordet" in Visitor().post(link, {"name": " Ida "}, follow=True).text
    assert Client().get(news).status_code == 200
    assert len(hand_in(Visitor().post(link, {"name": "Bo 🐻"}, follow=True))) in (6, 7)
    assert names(game) == ["Mormor", "Ida", "Otto", "Bo 🐻"]
    assert game.seat_list[2].level == "svaer"
    assert hand_in(visitor.get(game.get_absolute_url()))


def test_start_nu_is_the_hosts_and_seats_computers(visitor, stranger):
    game, link = invite(visitor, seat3="person")
    stranger.post(link, {"name": "Emma"})
    assert sent_on(stranger.act(game, "start", htmx=False))[1] == Notice.HOST_ONLY
    for _ in range(2):
        visitor.act(game, "start", htmx=False)
    assert names(game) == ["Mormor", "Emma", "Ida"]
    assert (game.status, game.version) == ("playing", 2)


def test_of_two_who_press_for_the_last_seat_the_later_is_told(visitor, stranger):
    game, link = invite(visitor)
    read_earlier = invitations.find_invitation(game.token, None)
    Visitor().post(link, {"name": "Emma"})
    with pytest.raises(Refused, match=Notice.TABLE_FULL):
        invitations.accept(read_earlier, stranger.player, "Far", Searches())
    for response in (stranger.post(link, {"name": "Far"}), stranger.get(link)):
        assert Notice.TABLE_FULL.value in response.text
        assert 'class="tile' not in response.text
    assert names(game) == ["Mormor", "Emma"]


def test_a_withdrawn_or_unknown_link_says_so(visitor, stranger, client):
    game, link = invite(visitor, seat3="person")
    stranger.post(link, {"name": "Emma"})
    visitor.act(game, "leave", htmx=False)
    assert Notice.WITHDRAWN.value in client.post(link, {"name": "Far"}).text
    assert Notice.WITHDRAWN.value in stranger.get(game.get_absolute_url(), follow=True).text
    assert Notice.SEAT_TAKEN.value in client.get("/invitation/nothing/").text
    assert "Opgivet" not in visitor.get("/statistik/").text
    assert "damaged" not in visitor.get("/konto/data/").text


def test_a_guest_who_leaves_before_the_deal_frees_the_seat(visitor, stranger):
    game, link = invite(visitor, seat3="person")
    stranger.post(link, {"name": "Emma"})
    stranger.act(game, "leave", htmx=False)
    assert (names(game), game.status) == (["Mormor", "", ""], "open")


def test_no_move_can_be_made_before_the_deal(visitor):
    game, _ = invite(visitor)
    before = stored_state(game)
    for action in ("draw", "next", "tip", "undo", "rematch", "resume", "say:nice"):
        assert Notice.NOT_HERE in visitor.get(visitor.act(game, action, htmx=False).url).text
    assert stored_state(game) == before


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("  ", "Skriv et navn"),
        ("mormor", "allerede en"),
        ("a" * 17, "for langt"),
        ("a\u202eb", "usynlige"),
    ],
)
def test_a_bad_name_is_answered_and_kept_in_its_field(visitor, client, typed, answer):
    game, link = invite(visitor)
    for page in (
        client.post(link, {"name": typed}),
        client.post("/sammen/", {**USUAL_MATCH, "here": 1, "name": "Mormor", "name2": typed}),
    ):
        assert answer in page.text
        assert f'value="{typed}"' in page.text
    assert (names(game), Player.objects.count()) == (["Mormor", ""], 1)


def test_a_table_needs_a_second_person_and_known_levels(visitor):
    assert (
        "mindst én person"
        in visitor.post("/sammen/", {**USUAL_MATCH, "name": "A", "seat2": "let"}).text
    )
    assert (
        'role="alert"' in visitor.post("/sammen/", {**USUAL_MATCH, "name": "A", "seat3": "x"}).text
    )
    assert not Game.objects.exists()


def test_tables_run_beside_each_other_up_to_the_limit(visitor, stranger, monkeypatch):
    monkeypatch.setattr(setup, "MOST_TABLES", 2)
    visitor.post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let"})
    invite(visitor)
    visitor.post("/sammen/", {**USUAL_MATCH, "here": 1, "name": "A", "name2": "B"})
    _, link = invite(stranger)
    for response in (
        visitor.post("/sammen/", {**USUAL_MATCH, "name": "A"}),
        visitor.post(link, {"name": "A"}),
    ):
        assert Notice.TOO_MANY_TABLES.value in response.text
    own = Game.objects.filter(seats__player=visitor.player).distinct().order_by("pk")
    assert [game.status for game in own] == ["playing", "open", "playing"]


def test_when_the_host_closes_a_lobby_each_is_told_what_happened(visitor, stranger):
    game, link = invite(visitor, seat3="person")
    stranger.post(link, {"name": "Emma"})
    assert Notice.CLOSED in visitor.get(visitor.act(game, "leave", htmx=False).url).text
    address = stranger.look(game, lobby="")["HX-Redirect"]
    assert Notice.WITHDRAWN not in stranger.get(address, headers=HTMX).text
    assert Notice.WITHDRAWN in stranger.get(address).text


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        ("127.0.0.1:8000", True),
        ("localhost", True),
        ("[::1]:8000", True),
        ("0.0.0.0:8000", True),
        ("192.168.1.20:8000", False),
        ("localhost.example.dk", False),
    ],
)
def test_a_link_that_no_phone_can_open_says_so_and_has_no_qr_code(visitor, host, is_local):
    game, _ = invite(visitor)
    lobby = visitor.get(game.get_absolute_url(), headers={"Host": host}).text
    assert ("kun på denne computer" in lobby) == is_local
    assert ("Scan koden" in lobby) != is_local
