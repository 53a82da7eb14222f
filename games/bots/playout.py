"""Playing a position a few moves on, and judging where that leaves each seat."""

from math import exp, sqrt

from games.engine import Placement, Position, SeatView
from games.engine.scoring import ends_match
from games.engine.tiles import total

from .evaluation import CURRENT, Evaluation
from .leaves import hand_worth, round_scale
from .mellem import highest_scoring

DEPTH = 8  # placements; going further adds more noise than knowledge
_ROUND_LEFT = 0.6  # the share of a round that an unfinished play-out is taken to leave
_TIE_BREAK = 1e-5  # for each point of lead, so that a decided match is still played well


def after(position: Position, placement: Placement) -> Position:
    following = position.copy()
    following.place(placement.tile, placement.cell)
    return following


def play_on(
    position: Position, placements: int = DEPTH, bonuses: list[int] | None = None
) -> Position:
    """Let every seat play as Mellem. Changes the position, and adds to each seat's `bonuses`."""
    table, hands = position.table, position.hands
    while placements and not position.end:
        if best := highest_scoring(table, hands[position.turn]):
            seat = position.turn
            earned = position.place(*best)
            if bonuses:
                bonuses[seat] += earned.points
            placements -= 1
        else:
            position.draw_until_fit()
    return position


def projected_totals(
    position: Position, carried: tuple[int, ...], evaluation: Evaluation = CURRENT
) -> list[float]:
    """Each seat's total, with its hand's prospects added while the round is still on."""
    totals: list[float] = [a + b for a, b in zip(carried, position.scores, strict=True)]
    if not position.end:
        by_size, per_pip, by_fitting, about_to_go_out = hand_worth(evaluation.hands, position.rules)
        fitting = position.table.fitting()
        for seat, hand in enumerate(position.hands):
            size, fits = hand.bit_count(), (hand & fitting).bit_count()
            totals[seat] += by_size[size] + per_pip * total(hand) + by_fitting[min(fits, 4)]
            if size == fits == 1:
                totals[seat] += about_to_go_out[seat == position.turn]
    return totals


def lead(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    """The viewer's projected points over the average opponent."""
    totals = projected_totals(position, view.carried, evaluation)
    own = totals.pop(view.seat)
    return own - sum(totals) / len(totals)


def winning_chance(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    return chance_with(projected_totals(position, view.carried, evaluation), position, view)


def chance_with(totals: list[float], position: Position, view: SeatView) -> float:
    """Roughly the viewer's chance of the match. The nearer its end, the more a lead decides."""
    own, highest = totals[view.seat], max(totals)
    tie_break = _TIE_BREAK * (own - sum(totals) / len(totals))
    if position.end and ends_match([int(each) for each in totals], view.target):
        return (own == highest) / totals.count(highest) + tie_break

    round_points, round_spread = round_scale(view.rules, view.players)
    to_target = ((view.target or highest) - highest) / round_points
    rounds_left = max(to_target + 0.5 if view.target else 0, 1 if position.end else _ROUND_LEFT)
    scale = round_spread * sqrt(rounds_left) / 1.7  # a logistic curve as wide as the normal one
    weights = [exp((each - highest) / scale) for each in totals]
    return weights[view.seat] / sum(weights) + tie_break
