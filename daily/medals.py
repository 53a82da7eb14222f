"""A medal for each of the three computers that a player has matched with the same tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from .models import Attempt
from .yardsticks import Yardstick


class Medal(NamedTuple):
    code: str
    name: str
    symbol: str


MEDALS = (
    Medal("bronze", "Bronze", "🥉"),
    Medal("silver", "Sølv", "🥈"),
    Medal("gold", "Guld", "🥇"),
)


def medal_for(attempt: Attempt, measured: Sequence[Yardstick]) -> Medal | None:
    margin = attempt.seat.margin
    if margin is None or attempt.seat.aided:
        return None
    matched = sum(margin >= each.margin for each in measured)
    return MEDALS[matched - 1] if matched else None
