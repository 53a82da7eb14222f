from random import Random

import pytest

from games.bots import choose_move, ekspert, judging
from games.engine import Deal, Round
from tests.positions import can_close_hexagon, find, mellem_move, passing_up_a_hexagon


@pytest.mark.slow
def test_eksperts_own_play_is_almost_never_flagged():
    verdicts = []
    for seed in range(5):
        current = Round(Deal.shuffled(2, Random(seed)))
        while not current.end:
            own = current.turn == 0
            current.play(
                choose_move(ekspert.choose, current, seed) if own else mellem_move(current)
            )
        verdicts += map(judging.judge, judging.decisions(current, 0))
    assert len(verdicts) > 35
    assert sum(map(bool, verdicts)) <= 1


@pytest.mark.parametrize("start", [0, 40, 80, 120])
def test_a_passed_up_hexagon_is_flagged_once(start):
    ended = passing_up_a_hexagon(start)
    decision = next(each for each in judging.decisions(ended, 0) if each.forgone)
    mistake = judging.judge(decision)
    assert decision.view.bonus(mistake.better).points
    assert mistake.cost >= 20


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
