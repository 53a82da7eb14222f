"""The pad must come to the same totals as the engine, and follow what people do at a real table."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import STANDARD
from games.engine.rules import PLAYER_COUNTS
from games.pad.entries import Journal
from games.pad.totals import Totals
from tests.data import DATA
from tests.house_rules import any_rules
from tests.pad.helpers import played_rows


def key(number):
    return f"{number:08}"


def after(*rows, players=3, target=400):
    journal = Journal("\n".join(f"{key(number)} {row}" for number, row in enumerate(rows)))
    return Totals(journal.entries, players, target, STANDARD)


@settings(max_examples=40)
@given(st.integers(), st.sampled_from(PLAYER_COUNTS), any_rules, st.sampled_from([None, 200]))
def test_the_pad_has_the_engines_totals_after_every_move(seed, players, rules, target):
    journal = Journal()
    for row, totals, is_over in played_rows(seed, players, rules, target):
        journal.apply(key(len(journal.rows)), row)
        on_pad = Totals(journal.entries, players, target, rules)
        assert ([*on_pad.standing.values()], on_pad.is_over) == (totals, is_over)
    assert Journal(str(journal)).entries == journal.entries


def test_release_3s_pad_has_the_totals_that_it_stored():
    address = f"file:{DATA / 'release-3.sqlite3'}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        [(journal, stored)] = database.execute("SELECT journal, totals FROM games_pad")
    assert str([*Totals(Journal(journal).entries, 3, 400, STANDARD).standing.values()]) == stored


def test_every_kind_of_row_that_release_3_wrote_means_what_it_did():
    rows = ["turn 1", "tile 1 555", "tile 2 122", f"fix {key(2)} tile 2 122 hexagons2", "draw 0"]
    rows += ["pass 0 empty", f"fix {key(4)}", "undo", "tile 1 000", "undo", "adjust 1 -5"]
    rows += ["out 0 =0 345,012 =7", "adjust 2 +0", "tile 0 000", "blocked =4 =9 123"]
    assert after(*rows).standing == {0: -15 + 47 + 40 + 7, 1: 20, 2: 105}


def test_a_forgotten_tile_goes_into_its_round_and_takes_no_opening_bonus():
    totals = after("tile 0 555", "out 0 =0 =1 =1", "tile 2 333", f"before {key(1)} tile 1 444")
    assert [each.scores[:3] for each in totals.rounds] == [[52, 12, 0], [0, 0, 19]]


def test_an_undo_takes_back_the_tap_that_it_names_and_only_once():
    assert after("draw 0", "draw 1", *[f"undo {key(0)}"] * 2).standing == {0: 0, 1: -5, 2: 0}
    assert after("draw 0", "undo neverwritten").standing[0] == -5


def test_someone_who_has_gone_home_has_no_turn_and_no_hand():
    assert after("tile 0 123", "leave 1").current.turn == 2
    assert after("leave 1", "tile 0 123").current.turn == 2
    assert after("tile 0 123", "leave 1", "blocked =5 - =9").standing == {0: 10, 1: 0, 2: 0}
    assert after("tile 0 123", "leave 2", "join 2", "pass 1").current.turn == 2


def test_a_latecomer_starts_on_nought_with_the_next_round():
    waiting = after("pass 0", "join 3", "pass 1", "pass 2", "finish")
    assert (waiting.current.turn, waiting.standing) == (0, {0: -10, 1: -10, 2: -10})
    playing = after("pass 0", "join 3", "blocked =1 =1 =1 -", "tile 2 012")
    assert (playing.current.turn, playing.standing[3]) == (3, 0)
    assert after("join 2", "turn 0", players=2).current.pool_size == 56 - 3 * 7


def test_the_order_decides_the_next_turn():
    assert after("order 0 2 1", "tile 0 123").current.turn == 2
    assert after("tile 0 123", "order 0 2 1").current.turn == 2
    assert after("tile 0 123", "draw 1", "order 0 2 1").current.turn == 1


@pytest.mark.parametrize(
    ("rows", "is_over"),
    [
        (["finish"], True),
        (["finish", "turn 1"], False),
        (["finish", "adjust 1 +5"], True),
        (["length 200"], False),
        (["length 200", "out 0 =0 =1 =1"], True),
        (["out 0 =0 =1 =1", "length 200"], True),
        (["length 200", "out 0 =0 =1 =1", "length 300"], False),
        (["length round", "blocked =1 =1 =1"], True),
        (["blocked =1 =1 =1", "length round"], False),
        (["blocked =1 =1 =1", "length round", "blocked =1 =1 =1"], True),
        (["adjust 1 +200", "length 200", "blocked =1 =1 =1"], False),
    ],
)
def test_the_match_ends_by_its_length_or_when_its_players_say_so(rows, is_over):
    assert after("adjust 0 +200", *rows).is_over is is_over


def test_a_rematch_starts_at_nought_without_those_who_left_and_counts_the_wins():
    first = ["tile 1 555", "leave 2", "finish", "rematch", "rematch"]
    totals = after(*first, "draw 0", "finish")
    assert (totals.earlier, totals.standing) == ([{0: 0, 1: 25, 2: 0}], {0: -5, 1: 0})
    assert totals.wins == {1: 2}
