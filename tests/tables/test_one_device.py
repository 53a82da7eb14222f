import pytest

from games.play.selection import SheetName
from games.words.notices import Notice
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find, mellem_move, must_draw
from tests.saved import Visitor, unmarked
from tests.tables.helpers import game_at, hand_in, on_one_device, play_round


def test_spil_her_deals_at_once_behind_a_cover(visitor):
    form = {"here": 1, "name": "Far", "name2": "Ida", "seat3": "let", "name4": "Bo"}
    game = game_at(visitor.post("/sammen/", USUAL_MATCH | form))
    assert [seat.name for seat in game.seat_list] == ["Far", "Ida", "Otto", "Bo"]
    page = visitor.get(game.get_absolute_url())
    assert f"Giv den til {game.seat_list[game.turn].name}" in unmarked(page)
    assert not hand_in(page)
    assert "Far, Ida, Otto og Bo" in visitor.read("/spil/")


@pytest.mark.parametrize("show", ["", "tip", *SheetName])
def test_the_cover_holds_no_hand_whatever_is_asked_for(visitor, show):
    current = find(can_place)
    game = on_one_device(visitor, current)
    visitor.act(game, "tip")
    page = visitor.look(game, show=show, choice=str(mellem_move(current)), version=game.version)
    assert not hand_in(page)
    assert 'class="slot' not in page.text
    assert "preview" not in page.text


@pytest.mark.parametrize("htmx", [True, False])
def test_the_hand_stays_through_a_draw_and_is_covered_when_the_turn_passes(visitor, htmx):
    def after(game, move):
        response = visitor.act(game, move, htmx=htmx, hand=0)
        return response if htmx else visitor.get(response.url)

    assert hand_in(after(on_one_device(visitor, find(must_draw)), "draw"))
    current = find(can_place)
    passed_on = after(on_one_device(visitor, current), mellem_move(current))
    assert "Giv den til Emma" in unmarked(passed_on)
    assert not hand_in(passed_on)


def test_back_reveals_no_hand(visitor):
    current = find(can_place)
    game = on_one_device(visitor, current)
    uncovered = f"{game.get_absolute_url()}?version=0&hand=0"
    assert "Din tur, Mormor" in visitor.read(uncovered)
    assert "no-store" in visitor.get(uncovered)["Cache-Control"]
    assert not hand_in(visitor.look(game, version=0, hand=1))
    visitor.act(game, mellem_move(current))
    assert not hand_in(visitor.get(uncovered))
    while game.turn == 1:
        visitor.act(game, mellem_move(game.current_round()))
    assert not hand_in(visitor.get(uncovered))
    assert Notice.NO_UNDO.value in visitor.act(game, "undo").text


def test_open_hands_need_no_cover_and_show_the_peoples_tiles_alone(visitor):
    current = find(can_place, players=3)
    page = visitor.look(on_one_device(visitor, current, open_hands=True))
    own, emmas, _ = current.view().hand_sizes
    assert len(hand_in(page)) == own
    others = page.text.partition('class="others-hands"')[2].partition('class="log"')[0]
    assert others.count("<svg") == emmas


def test_it_counts_once_for_the_host_and_each_seat_has_a_review(visitor):
    game = on_one_device(visitor, find(can_place, target=None))
    play_round(game, [visitor, visitor])
    figures = visitor.read("/statistik/")
    own = game.seat_list[0]
    assert ("vundet 1 af 1 spil" if own.margin > 0 else "spillet 1 spil") in figures
    assert ("Bedste runde" in visitor.read("/mig/")) == (own.score > 0)
    assert "vandt runden" in figures
    assert "/gennemgang/1/1/" in visitor.get(f"/spil/{game.pk}/gennemgang/1/").text
    visitor.post(f"/spil/{game.pk}/gennemgang/1/1/")
    assert [bool(seat.rounds.get().graded) for seat in game.seat_list] == [False, True]
    assert len(visitor.get("/konto/data/").json()["games"]) == 1


@pytest.mark.parametrize("way", ["ticked", "named"])
def test_each_person_on_the_device_gets_their_own_result_and_a_visitor_none(db, way):
    tablet = Visitor().as_guest(name="Mormor")
    emma = tablet.add_person("Emma")
    tablet.play_as(tablet.player)
    ways = {"ticked": {"with": emma.pk, "name2": "Bo"}, "named": {"name2": "emma", "name3": "Bo"}}
    form = {**USUAL_MATCH, "length": "round", "here": 1, **ways[way]}
    game = game_at(tablet.post("/sammen/", form))
    assert [seat.player for seat in game.seat_list] == [tablet.player, emma, tablet.player]
    play_round(game, [tablet] * 3)
    for seat in game.seat_list[:2]:
        tablet.play_as(seat.player)
        assert ("vundet 1 af 1" if seat.margin > 0 else "spillet 1") in tablet.read("/statistik/")
