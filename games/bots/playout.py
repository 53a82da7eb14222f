"""Playing a position a few moves on, and judging where that leaves each seat."""

from math import exp, sqrt

from games.engine import Placement, Position, SeatView
from games.engine.scoring import ends_match
from games.engine.tiles import total

from .mellem import highest_scoring

DEPTH = 8  # placements; going further adds more noise than knowledge

# What a hand adds to its round's final score: a least-squares fit to Mellem's self-play.
_BY_SIZE = (0, 26.5, 18, 8.5, 1.5, -3.5, *(-1.5 * size for size in range(6, 57)))
_PER_PIP = 0.4
_BY_FITTING = (0, 8, 12.5, 17, 22)
_ABOUT_TO_GO_OUT = (27, 38)  # one tile left, and it fits: waiting, and in turn

_ROUND_POINTS = 140  # what the leader gains in a round
_ROUND_SPREAD = 88  # the standard deviation of a round's margin
_ROUND_LEFT = 0.6  # the share of a round that an unfinished play-out is taken to leave
_TIE_BREAK = 1e-5  # for each point of lead, so that a decided match is still played well


def after(position: Position, placement: Placement) -> Position:
    following = position.copy()
    following.place(placement.tile, placement.cell)
    return following


def play_on(position: Position, placements: int = DEPTH) -> Position:
    """Let every seat play as Mellem. Changes the position, and returns it."""
    table, hands = position.table, position.hands
    while placements and not position.end:
        if best := highest_scoring(table, hands[position.turn]):
            position.place(*best)
            placements -= 1
        else:
            position.draw_until_fit()
    return position


def projected_totals(position: Position, carried: tuple[int, ...]) -> list[float]:
    """Each seat's total, with its hand's prospects added while the round is still on."""
    totals: list[float] = [a + b for a, b in zip(carried, position.scores, strict=True)]
    if not position.end:
        fitting = position.table.fitting()
        for seat, hand in enumerate(position.hands):
            size, fits = hand.bit_count(), (hand & fitting).bit_count()
            totals[seat] += _BY_SIZE[size] + _PER_PIP * total(hand) + _BY_FITTING[min(fits, 4)]
            if size == fits == 1:
                totals[seat] += _ABOUT_TO_GO_OUT[seat == position.turn]
    return totals


def lead(position: Position, view: SeatView) -> float:
    """The viewer's projected points over the average opponent."""
    totals = projected_totals(position, view.carried)
    own = totals.pop(view.seat)
    return own - sum(totals) / len(totals)


def winning_chance(position: Position, view: SeatView) -> float:
    """Roughly the viewer's chance of the match. The nearer its end, the more a lead decides."""
    totals = projected_totals(position, view.carried)
    own, highest = totals[view.seat], max(totals)
    tie_break = _TIE_BREAK * (own - sum(totals) / len(totals))
    if position.end and ends_match([int(each) for each in totals], view.target):
        return (own == highest) / totals.count(highest) + tie_break

    to_target = ((view.target or highest) - highest) / _ROUND_POINTS
    rounds_left = max(to_target + 0.5 if view.target else 0, 1 if position.end else _ROUND_LEFT)
    scale = _ROUND_SPREAD * sqrt(rounds_left) / 1.7  # a logistic curve as wide as the normal one
    weights = [exp((each - highest) / scale) for each in totals]
    return weights[view.seat] / sum(weights) + tie_break
