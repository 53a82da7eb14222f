"""These tests check each kind of reason by laying its tiles on the table."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.judging import judge
from games.bots.playout import Forecast, Source
from games.bots.reasons import Merit, Reason, plain_reason, reason_for
from games.engine import STANDARD, Rules
from games.engine.rules import PLAYER_COUNTS
from games.words.coaching import why_better
from games.words.names import ALONE
from tests.facts import holds, is_true
from tests.positions import can_go_out, find, random_states

AT_BEST_PLAY = {Merit.OUT_FIRST, Merit.HOLDS_BACK, Merit.LATER_BONUS}


def choices(seed, players=2, rules=STANDARD):
    for current in random_states(seed, players, rules):
        if current.events and len(current.legal_moves()) > 1:
            yield current


def caused_by(source, gain=20):
    nothing = dict.fromkeys(Source, 0)
    return Forecast([gain], nothing | {source: gain}), Forecast([0], nothing)


def test_every_kind_of_reason_is_a_fact_about_the_position():
    seen = Counter()
    for seed in (*range(20), 704):  # in which a bonus can be blocked
        for current in choices(seed, PLAYER_COUNTS[seed % len(PLAYER_COUNTS)]):
            view = current.view()
            for move, rival in permutations(view.placements()[:3], 2):
                causes = [None, *map(caused_by, Source)]
                for reason in {reason_for(view, move, rival, each) for each in causes}:
                    seen[reason.merit] += 1
                    if seen[reason.merit] <= 40:
                        assert holds(reason, current, move, rival), (seed, reason)
                        assert why_better(view, move, rival, ALONE, reason).endswith(".")
    assert set(seen) == set(Merit) - AT_BEST_PLAY - {Merit.GOES_OUT}


def test_a_last_tile_needs_no_other_reason():
    view = find(can_go_out).view()
    assert plain_reason(view, min(view.placements(), key=view.points)) == Reason(Merit.GOES_OUT)


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.integers(0, 10**6),
    st.sampled_from(PLAYER_COUNTS),
    st.sampled_from([STANDARD, Rules(draws=None, bridge=0), Rules(draws=1, going_out=100)]),
)
def test_the_judges_reasons_are_true(seed, players, rules):
    for number, current in enumerate(choices(seed, players, rules)):
        if number % 5 == seed % 5:
            judgement = judge(current.view())
            for rival in list(judgement.costs)[1:]:
                assert is_true(judgement.reason_against(rival), current, judgement, rival)


def test_an_endgames_reasons_are_lines_that_can_be_played():
    seen = set()
    for seed in range(20, 100):
        for current in choices(seed):
            view = current.view()
            if not view.pool_size and sum(view.hand_sizes) <= 10:
                judgement = judge(view)
                for rival in list(judgement.costs)[1:]:
                    reason = judgement.reason_against(rival)
                    assert is_true(reason, current, judgement, rival), (seed, reason)
                    assert why_better(view, judgement.best, rival, ALONE, reason).endswith(".")
                    seen.add(reason.merit)
    assert seen >= AT_BEST_PLAY


def test_a_true_fact_is_no_reason_when_the_points_are_won_elsewhere():
    def separates(view):
        moves = view.placements()[:2]
        return view.events and moves[1:] and reason_for(view, *moves).merit is Merit.KEEPS_A_FIT

    view = find(separates).view()
    merits = {
        source: reason_for(view, *view.placements()[:2], caused_by(source, 99)).merit
        for source in Source
    }
    assert merits[Source.OWN_TILES] is Merit.KEEPS_A_FIT
    assert merits[Source.THEIR_BONUSES] is not Merit.KEEPS_A_FIT
