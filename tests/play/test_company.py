"""Ida's remarks, the offer of sound, and what a result celebrates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.tiles import ALL_TILES
from games.tables.store import update
from games.words import ida
from tests.forms import USUAL_MATCH, parsed
from tests.positions import (
    can_close_hexagon,
    can_go_out,
    crowded,
    find,
    finished,
    mellem_move,
    random_states,
)
from tests.tables.helpers import by_link


def said(response):
    return [each.get_text() for each in parsed(response).select(".said[data-who=Ida]")]


def hexagon_in(current):
    view = current.view()
    return next(each for each in view.placements() if view.bonus(each).hexagons)


@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_she_never_repeats_herself_and_says_only_what_all_can_see(seed, players):
    earlier = []
    for current in random_states(seed, players):
        view = current.view(0)
        remarks = list(ida.remarks(view, 1))
        blind = view._replace(hand=ALL_TILES, just_drawn=None, revealed=None)
        assert remarks == list(ida.remarks(blind, 1))
        assert remarks[: len(earlier)] == earlier
        if remarks != earlier and "én" in remarks[-1].text:
            assert view.hand_sizes[view.events[-1].seat] == 1
        earlier = remarks
    assert len({each.text for each in earlier}) == len(earlier)


def test_she_greets_by_name_with_the_score_as_the_tiles_are_dealt(visitor):
    update(visitor.player, name="Åse")
    won = find(can_go_out, carried=[900, 0])
    sheet = visitor.act(visitor.seated_at(won), mellem_move(won))
    assert "Tillykke! Du fører 1–0 i sejre." in sheet.text
    form = {**USUAL_MATCH, "opponents": 1, "level": "let"}
    table = visitor.post("/spil/ny/", form, follow=True)
    assert said(table) == ["Hej, Åse! Du fører 1–0."]
    assert '"deal"' in parsed(table).find(id="screen")["data-beats"]


def test_a_remark_comes_once_with_its_move_also_without_scripts(visitor):
    current = find(can_close_hexagon)
    game = visitor.seated_at(current)
    swap = visitor.act(game, hexagon_in(current))
    assert len(said(swap)) == 1
    assert parsed(swap).select(".seat use[href^='#face-ida-']")
    assert said(visitor.look(game)) == said(visitor.get(game.get_absolute_url())) == []
    plain = visitor.act(visitor.seated_at(current), hexagon_in(current), htmx=False)
    assert said(visitor.get(plain.url)) == said(swap)


def test_among_people_she_keeps_quiet(db):
    game, mormor, _ = by_link(current := find(can_close_hexagon, players=3))
    assert said(mormor.act(game, hexagon_in(current))) == []


@pytest.mark.parametrize("accepts", [True, False])
def test_sound_is_offered_until_the_player_has_acted_with_the_offer_on_show(visitor, accepts):
    update(visitor.player, teaches=False)
    game = visitor.seated_at(current := find(crowded))
    assert "sound_offered" in visitor.get(game.get_absolute_url()).text
    assert "sound_offered" in visitor.look(game).text
    answer = visitor.act(game, "sound:on" if accepts else "tip", sound_offered="")
    assert ("sound_offered" in answer.text, "sheet-title" in answer.text) == (False, False)
    visitor.player.refresh_from_db()
    assert (visitor.player.sound, visitor.player.teaches) == (accepts, False)
    for switch in ("sound:off", "teaches:on", "teaches:off"):
        visitor.post("/mig/indstillinger/", {"action": switch})
    assert "sound_offered" not in visitor.look(visitor.seated_at(current)).text


def test_an_old_result_keeps_the_score_that_it_ended_on(visitor):
    won = visitor.having_played(finished(carried=[900, 0]))
    for _ in range(2):
        visitor.having_played(finished(carried=[0, 900]))
    assert "Tillykke! Du fører 1–0" in visitor.read(won.get_absolute_url())


def test_a_win_has_a_crown_and_its_new_record(visitor):
    sheets = []
    for carried in (400, 900, 500):
        current = find(can_go_out, carried=[carried, 0])
        sheets.append(parsed(visitor.act(visitor.seated_at(current), mellem_move(current))))
    assert all(each.select(".victory .laureate") and not each.select(".primer") for each in sheets)
    assert ["Ny rekord!" in each.get_text() for each in sheets] == [False, True, False]
    assert ["Nyt mærke" in each.get_text() for each in sheets] == [True, False, False]
