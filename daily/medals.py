"""A medal for each of the three computers that a player has matched with the same tiles."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from games.bots import LEVELS
from games.people.searches import Searches

from .models import Attempt, Day
from .playouts import margin_of, played_by

MEASURED = ("let", "svaer", "ekspert")


class Medal(NamedTuple):
    code: str
    name: str
    symbol: str


MEDALS = (
    Medal("bronze", "Bronze", "🥉"),
    Medal("silver", "Sølv", "🥈"),
    Medal("gold", "Guld", "🥇"),
)


class ComputerMargin(NamedTuple):
    margin: int  # over Ida
    level: str  # its label


def computer_margins(stored: Day | None) -> list[ComputerMargin]:
    """The lowest margin first. There are none until the day is measured."""
    margins = (stored and stored.margins) or {}
    measured = (ComputerMargin(margins[each], LEVELS[each].label) for each in MEASURED if margins)
    return sorted(measured, key=lambda each: each.margin)


def computer_margins_on(day: date) -> list[ComputerMargin]:
    return computer_margins(Day.objects.filter(date=day).first())


def medal_for(attempt: Attempt, measured: Sequence[ComputerMargin]) -> Medal | None:
    margin = attempt.seat.margin
    if margin is None or attempt.seat.aided:
        return None
    matched = sum(margin >= each.margin for each in measured)
    return MEDALS[matched - 1] if matched else None


def thresholds(measured: Sequence[ComputerMargin]) -> list[tuple[Medal, int]]:
    """The margin that each medal takes, gold first."""
    return [(medal, each.margin) for medal, each in zip(MEDALS, measured, strict=False)][::-1]


def measure(day: date, searches: Searches) -> None:
    """Let the computers play the day, unless they have. No lock is held, and the first result stays."""
    unmeasured = Day.objects.filter(date=day, margins__isnull=True)
    if stored := unmeasured.first():
        rounds = {
            each: searches.run(played_by, each, stored.parsed_deal(), day) for each in MEASURED
        }
        unmeasured.update(margins={level: margin_of(each) for level, each in rounds.items()})
