from random import Random

import pytest

from games.bots import choose_move, ekspert, judging
from games.engine import Deal, Round
from games.study.grades import MISTAKE_FROM
from tests.positions import can_close_hexagon, find, mellem_move, passing_up_a_hexagon


@pytest.mark.slow
def test_a_player_who_follows_the_tip_is_almost_never_said_to_err():
    costs = []
    for seed in range(5):
        current = Round(Deal.shuffled(2, Random(seed)))
        while not current.end:
            own = current.turn == 0
            current.play(
                choose_move(ekspert.advise, current, seed) if own else mellem_move(current)
            )
        costs += [judging.costs(each)[each.played] for each in judging.decisions(current, 0)]
    assert len(costs) > 35
    assert sum(cost >= MISTAKE_FROM for cost in costs) <= 1


@pytest.mark.parametrize("start", [0, 40, 80, 120])
def test_a_passed_up_hexagon_costs_dearly(start):
    ended = passing_up_a_hexagon(start)
    decision = next(
        each
        for each in judging.decisions(ended, 0)
        if any(each.view.table.bonus(cell).hexagons for cell in each.forgone)
    )
    costs = judging.costs(decision)
    assert decision.view.bonus(next(iter(costs))).points
    assert costs[decision.played] >= 20


def test_a_hexagon_that_is_closed_a_turn_later_is_not_passed_up():
    current = find(
        lambda view: can_close_hexagon(view) and len({p.tile for p in view.placements()}) > 2,
        start=40,
    )
    hexagon = mellem_move(current)
    current.play(next(move for move in current.legal_moves() if move.tile != hexagon.tile))
    while not current.end:
        current.play(mellem_move(current))
    assert hexagon in current.moves
    assert not any(hexagon.cell in each.forgone for each in judging.decisions(current, 0))


@pytest.mark.parametrize("start", range(0, 60, 10))
def test_only_another_bonus_goes_before_a_bridge(start):
    def bridge_and_plain(view):
        bonuses = [view.bonus(each) for each in view.placements()]
        return any(each.bridge for each in bonuses) and not all(each.points for each in bonuses)

    view = find(bridge_and_plain, start=start).view()
    best = next(iter(judging.costs(judging.Decision(1, view, view.placements()[0], frozenset()))))
    assert view.bonus(best).points
    assert view.bonus(ekspert.advise(view, "")).points
