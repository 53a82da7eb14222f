"""Searches value unfinished positions by these weights, which `python -m training` makes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self

from games.engine import STANDARD, Rules

from .network import Network
from .pace import pace

_ROUND_POINTS = 140  # what the leader gains in a standard round
_ROUND_SPREAD = 88  # the standard deviation of its margin
_SLOWEST = 0.1  # of the standard pace; under some rules even the leader loses points
WEIGHTS = Path(__file__).with_name("weights")


class HandValue(NamedTuple):
    """These weights estimate what a hand will add to its seat's score in the rest of the round."""

    by_size: Sequence[float]
    per_pip: float
    by_fitting: Sequence[float]  # by the tiles that fit: 0, 1, 2, 3, or more
    about_to_go_out: Sequence[float]  # the last tile fits: (out of turn, in turn)


class Shift(NamedTuple):
    """A shift is what one step of a house rule adds to a `HandValue`."""

    per_tile: float
    per_fitting: float
    about_to_go_out: float


@dataclass(frozen=True, eq=False)
class HandFit:
    """These weights are fitted to Mellem's self-play: standard rules first, then the shifts.

    The cost of a pass and the size of the deal have no shift, since they change next to nothing.
    """

    standard: HandValue
    per_draw_point: Shift
    per_going_out_point: Shift
    one_draw: Shift
    unlimited_draws: Shift

    def as_json(self) -> dict[str, Any]:
        return {name: figures._asdict() for name, figures in vars(self).items()}

    @classmethod
    def from_json(cls, parts: dict[str, Any]) -> Self:
        shifts = {name: Shift(**each) for name, each in parts.items() if name != "standard"}
        return cls(HandValue(**parts["standard"]), **shifts)


def rule_steps(rules: Rules) -> tuple[int, int, int, int]:
    """Return how many times each of a `HandFit`'s shifts applies under these rules."""
    return (
        rules.draw_cost - STANDARD.draw_cost,
        rules.going_out - STANDARD.going_out,
        rules.draws == 1,
        rules.draws is None,
    )


@lru_cache(maxsize=256)
def hand_value(fit: HandFit, rules: Rules) -> HandValue:
    shifts = fit.per_draw_point, fit.per_going_out_point, fit.one_draw, fit.unlimited_draws
    steps = list(zip(rule_steps(rules), shifts, strict=True))
    per_tile = sum(count * shift.per_tile for count, shift in steps)
    per_fitting = sum(count * shift.per_fitting for count, shift in steps)
    going_out = sum(count * shift.about_to_go_out for count, shift in steps)
    by_size, per_pip, by_fitting, about_to_go_out = fit.standard
    return HandValue(
        tuple(value + per_tile * size for size, value in enumerate(by_size)),
        per_pip,
        tuple(value + per_fitting * fits for fits, value in enumerate(by_fitting)),
        tuple(value + going_out for value in about_to_go_out),
    )


@lru_cache(maxsize=256)
def round_scale(rules: Rules, players: int) -> tuple[float, float]:
    """Return what the leader gains in a round, and the standard deviation of a round's margin."""
    if rules == STANDARD:
        return _ROUND_POINTS, _ROUND_SPREAD
    own, usual = pace(rules, players), pace(STANDARD, players)
    return (
        _ROUND_POINTS * max(own.best / usual.best, _SLOWEST),
        _ROUND_SPREAD * own.spread / usual.spread,
    )


class Evaluation(NamedTuple):
    version: str  # changes whenever a figure does, so that a stored judgement can be dated
    hands: HandFit  # for any table and rules
    network: Network  # for two players under standard rules


def load(directory: Path) -> Evaluation:
    hands, network = (
        json.loads((directory / name).read_bytes()) for name in ("hands.json", "network.json")
    )
    version = sha256(json.dumps([hands, network]).encode()).hexdigest()[:12]
    return Evaluation(version, HandFit.from_json(hands), Network(network))


CURRENT = load(WEIGHTS)
