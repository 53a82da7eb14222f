from statistics import fmean

import pytest

from games.bots import judging, levels
from games.bots.reasons import Merit
from games.engine import Deal, Round
from games.engine.rules import PLAYER_COUNTS
from games.study.reviews import Grade, Verdict
from tests.benchmarks.reviews import following_tip
from tests.positions import can_close_hexagon, find, mellem_move, passing_up_a_hexagon

TWO_BONUSES = (
    "445 033 334 222 225 111 114 224 034 014 255 024 135 115 223 012 112 122 015 055 003 002 244 "
    "245 145 235 333 234 233 011 044 035 344 124 133 555 113 125 004 335 144 134 345 013 005 455 "
    "123 000 001 045 023 355 022 025 155 444"
)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_player_who_follows_the_tip_is_never_faulted(players):
    decisions = judging.decisions(following_tip(players, "test"), 0)
    grades = [Grade.of(each, judging.judge(each.view)) for each in decisions]
    assert {each.verdict for each in grades} == {Verdict.BEST}
    assert not any(each.missed for each in decisions)


def test_the_larger_of_two_bonuses_is_not_reproached_for_the_smaller():
    current = Round(Deal.parse(TWO_BONUSES, 2))
    while not current.end:
        current.play(mellem_move(current))
    decision = next(each for each in judging.decisions(current, 0) if each.move_index == 24)
    assert {59, 49} <= set(map(decision.view.points, decision.view.placements()))
    grade = Grade.of(decision, judging.judge(decision.view))
    assert (decision.missed, grade.verdict, grade.reason.merit) == (None, Verdict.BEST, Merit.BONUS)


def test_a_hexagon_that_is_never_closed_is_missed_once():
    decisions = judging.decisions(passing_up_a_hexagon(), 0)
    missed = [each for each in decisions if each.missed and each.view.bonus(each.missed).hexagons]
    assert len(missed) == len({each.missed.tile for each in missed}) > 0


def test_laying_a_hexagons_tile_elsewhere_costs_dearly():
    def elsewhere(view):
        hexagon = max(view.placements(), key=view.points)
        return [p for p in view.placements() if p.tile == hexagon.tile and not view.bonus(p).points]

    view = find(
        lambda view: view.pool_size > 9 and can_close_hexagon(view) and elsewhere(view)
    ).view()
    assert judging.judge(view).costs[elsewhere(view)[0]] >= 30


def test_a_hexagon_that_is_closed_a_turn_later_is_not_missed():
    current = find(
        lambda view: can_close_hexagon(view) and len({p.tile for p in view.placements()}) > 2,
        start=40,
    )
    hexagon = mellem_move(current)
    current.play(next(move for move in current.legal_moves() if move.tile != hexagon.tile))
    while not current.end:
        current.play(mellem_move(current))
    assert hexagon in current.moves
    assert hexagon not in [each.missed for each in judging.decisions(current, 0)]


def test_a_forecasts_sources_add_up_to_its_lead():
    view = find(can_close_hexagon, players=3).view()
    for forecast in judging.judge(view).forecasts.values():
        assert sum(forecast.sources.values()) == pytest.approx(fmean(forecast.leads))


@pytest.mark.parametrize("start", range(0, 60, 10))
def test_only_another_bonus_goes_before_a_bridge(start):
    def bridge_and_plain(view):
        bonuses = [view.bonus(each) for each in view.placements()]
        return any(each.bridge for each in bonuses) and not all(each.points for each in bonuses)

    view = find(bridge_and_plain, start=start).view()
    best = judging.judge(view).best
    assert view.bonus(best).points
    assert levels.advise(view, "") == best
