"""Old pages, old links, odd addresses and damaged tables."""

import pytest

from games.models import Game
from games.words.notices import Notice
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import sent_on, stored_state
from tests.tables.helpers import by_link, finished_match, invite, play_round

pytestmark = pytest.mark.django_db


def test_the_old_matchs_buttons_neither_skip_a_result_nor_end_the_rematch():
    game, mormor, emma = finished_match()
    for person in (mormor, emma):
        person.act(game, "rematch")
    rematch = game.rematch
    Game.objects.filter(pk=rematch.pk).update(target=5000)
    play_round(rematch, [mormor, emma])
    mormor.act(rematch, "next")
    before = stored_state(rematch)
    emma.act(game, "rematch")
    assert Notice.NOT_HERE.value in emma.act(game, "decline").text
    assert stored_state(rematch) == before


@pytest.mark.parametrize("token", ["%00", "a%00b", "æ", "a" * 5000, "-", "None"])
def test_an_odd_token_is_not_found(visitor, client, token):
    invite(visitor)
    for path in (f"/invitation/{token}/", f"/familien/{token}/", f"/udfordring/{token}/"):
        opened = client.get(path, follow=True)  # what cannot be seen is cut off an address
        assert opened.status_code == 404 or opened.wsgi_request.path == "/familien/"
        assert client.post(path, {"name": "A"}).status_code == 404


@pytest.mark.parametrize("field", ["name", "name2", "seat3"])
def test_a_nul_in_the_form_is_answered(visitor, field):
    form = {"here": 1, "name": "A", "name2": "B", field: "a\0"}
    assert 'role="alert"' in visitor.post("/sammen/", form).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("damage", ["moves", "level"])
def test_a_damaged_table_is_listed_and_exported_and_stops_no_erasure(damage):
    game, mormor, emma = by_link(find(can_place, players=3))
    if damage == "moves":
        Game.objects.update(moves="nonsense")
    else:
        game.seats.filter(index=2).update(level="unknown")
    assert "Du, Mormor og Ida" in emma.read("/spil/")
    assert emma.get("/konto/data/").json()["games"][0]["damaged"]
    emma.post("/konto/slet/")
    assert sent_on(mormor.get(game.get_absolute_url())) == ("/", Notice.DAMAGED)
    assert not game.seats.filter(name="Emma").exists()


def test_a_damaged_table_asks_for_no_move_and_can_be_left_from_the_list():
    game, mormor, _ = by_link(find(can_place))
    assert "Forlad bordet" not in mormor.read("/spil/")
    Game.objects.update(moves="nonsense")
    assert "Det er din tur" not in mormor.read("/")
    assert "Forlad bordet" in mormor.read("/spil/")
    assert sent_on(mormor.act(game, "leave", htmx=False)) == ("/spil/", Notice.LEFT)
    assert not mormor.player.seats.exists()


def test_a_lost_result_is_damage_and_no_crash():
    current = find(can_go_out)
    game, mormor, emma = by_link(current)
    mormor.act(game, mellem_move(current))
    mormor.act(game, "next")
    game.rounds.all().delete()
    assert sent_on(emma.get(game.get_absolute_url())) == ("/", Notice.DAMAGED)
