import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.display import svg
from games.display.hand import Choice, arranged, fitting_tiles, parse_choice
from games.engine import Event, parse_move
from games.engine.scoring import Bonus
from games.engine.tiles import NUMBERS, members
from games.words import narration
from games.words.descriptions import misfit, open_edges, slot_name
from games.words.names import ALONE, Viewer
from games.words.narration import breakdown
from tests.positions import can_go_out, dealt, find, mellem_move, random_states, tile

OPENER = "345 001 002 003 004 005 011 012 013"
OTHER = "134 135 145 122 123 124 125 022 023"


def test_the_log_joins_a_turns_draws():
    current = dealt(
        OPENER.replace("345", "555"), OTHER, pool="111 112 255", moves="555@0,0 draw draw draw"
    )
    current.play(current.legal_moves()[0])
    assert [line.text for line in narration.log(current.events, ALONE)] == [
        "Du åbnede med 5-5-5: 15 + 10 point",
        "Ida trak 3 brikker: −15 point",
        "Ida lagde 2-5-5: 12 point",
    ]


def test_the_log_joins_a_pass_to_its_draws():
    moves = "555@0,0 draw draw draw pass"
    current = dealt(OPENER.replace("345", "555"), OTHER, pool="111 112 113", moves=moves)
    assert [line.text for line in narration.log(current.events, ALONE)][1:] == [
        "Ida trak 3 brikker og meldte pas: −25 point"
    ]


@pytest.mark.parametrize(
    ("bonus", "text"),
    [
        (Bonus(50, hexagons=1), "Ida lukkede en sekskant: 9 + 50 point"),
        (Bonus(100, hexagons=2), "Ida lukkede to sekskanter: 9 + 100 point"),
        (Bonus(40, bridge=True), "Ida byggede en bro: 9 + 40 point"),
    ],
)
def test_a_bonus_is_narrated_with_its_points(bonus, text):
    assert (
        narration.sentence(Event(1, parse_move("234@0,0"), 9 + bonus.points, bonus), ALONE) == text
    )


def test_the_standing_and_the_verdict():
    assert (
        narration.standing([410, 410], 400, ALONE)
        == "Du og Ida står lige, så I spiller en runde mere."
    )
    assert narration.who_won([5, 5], "runden", ALONE) == "Runden endte uafgjort"


@pytest.mark.parametrize(
    ("viewer", "points", "told"),
    [
        (ALONE, [9, 5], "Du kom først af med dine brikker! Det giver 25 point plus Idas {}."),
        (
            Viewer(1, ("Bo", "")),
            [5, 9],
            "Bo kom først af med sine brikker. Det giver 25 point plus dine {}. "
            "Men du fik flest point.",
        ),
        (
            Viewer(None, ("Bo", "Jens")),
            [5, 5],
            "Bo kom først af med sine brikker. Det giver 25 point plus Jens' {}.",
        ),
    ],
)
def test_a_result_says_where_the_last_points_came_from(viewer, points, told):
    current = find(can_go_out)
    current.play(mellem_move(current))
    left = narration.closing_points(current.view(0))[0] - 25
    assert narration.how_it_ended(current.view(0), viewer, points) == told.format(left)


@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_the_breakdown_accounts_for_every_point(seed, players):
    *_, current = random_states(seed, players)
    columns = zip(*(points for _, points in breakdown(current.view(0))), strict=True)
    assert list(map(sum, columns)) == current.scores


def test_a_tile_that_fits_only_as_a_mirror_image_is_told_so():
    view = dealt(OPENER, OTHER, moves="345@0,0").view()
    assert "spejlvendt" in misfit(view, tile("134")).reason
    assert misfit(view, tile("122")) == ("Ingen af bordets åbne kanter passer til 1-2-2.", None)


def test_a_tile_whose_tip_is_wrong_is_told_which_number_it_needs():
    def tip_faults(view):
        misfits = members(view.hand & ~fitting_tiles(view))
        return [(t, m) for t in misfits if (m := misfit(view, t)).reason.startswith("Kanten")]

    view = find(tip_faults).view()
    which, (reason, cell) = tip_faults(view)[0]
    a, b, needed = map(int, re.findall(r"\d", reason))
    assert sorted(view.table.demand(cell)) == sorted([a, b, needed]) != list(NUMBERS[which])


def test_slots_and_edges_are_named_by_what_they_touch():
    view = dealt(OPENER, OTHER, moves="345@0,0").view()
    assert [slot_name(view, p) for p in view.placements()] == [
        "Plads til venstre for 3-4-5, rører 3 og 5, 9 point"
    ]
    assert open_edges(view.table) == [
        "3-5 og et valgfrit tal: til venstre for 3-4-5",
        "4-3 og et valgfrit tal: til højre for 3-4-5",
        "5-4 og et valgfrit tal: under 3-4-5",
    ]


def test_turning_a_tile_shows_each_rotation_both_ways_up_and_never_its_mirror_image():
    shown = ["".join(re.findall(r">(\d)<", svg.loose_tile(tile("123"), n))) for n in range(6)]
    assert shown == ["123", "312", "312", "231", "231", "123"]


@pytest.mark.parametrize("text", ["", "555", "321", "134~6", "draw", "134@1,0", "134@999,0"])
def test_only_a_possible_choice_parses(text):
    view = dealt(OPENER, OTHER, moves="345@0,0").view()
    assert parse_choice(text, view) is None
    assert parse_choice("134~2", view) == Choice(tile("134"), 2)


def test_a_big_hand_has_its_fitting_tiles_first():
    view = find(lambda v: v.hand.bit_count() > 14 and len(v.placements()) > 2).view()
    fits = [fitting_tiles(view) >> each & 1 for each in arranged(view)]
    assert fits == sorted(fits, reverse=True)
