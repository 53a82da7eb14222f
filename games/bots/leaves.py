"""The figures by which a search judges where it stops, under the rules in force."""

from functools import lru_cache
from typing import NamedTuple

from games.engine import STANDARD, Rules

from .pace import pace


class HandWorth(NamedTuple):
    """What a hand adds to its round's final score."""

    by_size: tuple[float, ...]
    per_pip: float
    by_fitting: tuple[float, ...]  # no tile fits, one, two, three, and more
    about_to_go_out: tuple[float, ...]  # one tile left, and it fits: waiting, and in turn


class Shift(NamedTuple):
    """What one step of a house rule adds to that."""

    per_tile: float
    per_fitting: float
    about_to_go_out: float


# Least-squares fits to Mellem's self-play: under standard rules, and then of what is left under
# random ones. The cost of a pass and the size of the deal changed next to nothing.
_STANDARD_WORTH = HandWorth(
    by_size=(0, 26.5, 18, 8.5, 1.5, -3.5, *(-1.5 * size for size in range(6, 57))),
    per_pip=0.4,
    by_fitting=(0, 8, 12.5, 17, 22),
    about_to_go_out=(27, 38),
)
_PER_DRAW_POINT = Shift(0.6, 0.2, 1.6)
_PER_GOING_OUT_POINT = Shift(-0.05, 0.07, 0.8)
_ONE_DRAW = Shift(2.5, 1.2, 3)
_UNLIMITED_DRAWS = Shift(1.1, 0.4, 7.6)

_ROUND_POINTS = 140  # what the leader gains in a standard round
_ROUND_SPREAD = 88  # the standard deviation of its margin
_SLOWEST = 0.1  # of the standard pace; under some rules even the leader loses points


@lru_cache(maxsize=256)
def hand_worth(rules: Rules) -> HandWorth:
    steps = [
        (rules.draw_cost - STANDARD.draw_cost, _PER_DRAW_POINT),
        (rules.going_out - STANDARD.going_out, _PER_GOING_OUT_POINT),
        (rules.draws == 1, _ONE_DRAW),
        (rules.draws is None, _UNLIMITED_DRAWS),
    ]
    per_tile = sum(count * shift.per_tile for count, shift in steps)
    per_fitting = sum(count * shift.per_fitting for count, shift in steps)
    going_out = sum(count * shift.about_to_go_out for count, shift in steps)
    by_size, per_pip, by_fitting, about_to_go_out = _STANDARD_WORTH
    return HandWorth(
        tuple(worth + per_tile * size for size, worth in enumerate(by_size)),
        per_pip,
        tuple(worth + per_fitting * fits for fits, worth in enumerate(by_fitting)),
        tuple(worth + going_out for worth in about_to_go_out),
    )


@lru_cache(maxsize=256)
def round_scale(rules: Rules, players: int) -> tuple[float, float]:
    """What the leader gains in a round, and the standard deviation of a round's margin."""
    if rules == STANDARD:
        return _ROUND_POINTS, _ROUND_SPREAD
    own, usual = pace(rules, players), pace(STANDARD, players)
    return (
        _ROUND_POINTS * max(own.best / usual.best, _SLOWEST),
        _ROUND_SPREAD * own.spread / usual.spread,
    )
