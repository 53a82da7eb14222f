"""A player earns bronze, silver or gold by matching one, two or all three computers' results."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from games.people.searches import Searches

from .models import Attempt, Day
from .playouts import margin_of, played_by

MEASURED = ("let", "svaer", "ekspert")  # the levels that play each day, the weakest first


class Medal(NamedTuple):
    code: str
    name: str
    symbol: str


MEDALS = (
    Medal("bronze", "Bronze", "🥉"),
    Medal("silver", "Sølv", "🥈"),
    Medal("gold", "Guld", "🥇"),
)


def computer_margins(stored: Day | None) -> list[int]:
    """Return the computers' margins over Ida, the lowest first, once the day is measured."""
    return sorted(stored.margins[each] for each in MEASURED) if stored and stored.margins else []


def computer_margins_on(day: date) -> list[int]:
    return computer_margins(Day.objects.filter(date=day).first())


def medal_for(attempt: Attempt, measured: Sequence[int]) -> Medal | None:
    margin = attempt.seat.margin
    return None if margin is None or attempt.seat.aided else medal_at(margin, measured)


def medal_at(margin: int, measured: Iterable[int]) -> Medal | None:
    matched = sum(margin >= each for each in measured)
    return MEDALS[matched - 1] if matched else None


def thresholds(measured: Sequence[int]) -> list[tuple[Medal, int]]:
    """Pair each medal with the margin that it takes, gold first."""
    return list(zip(MEDALS, measured, strict=False))[::-1]


def measure(day: date, searches: Searches) -> None:
    """Store the computers' margins for the day. No lock is held, and the first result stays."""
    unmeasured = Day.objects.filter(date=day, margins__isnull=True)
    if stored := unmeasured.first():
        rounds = {
            each: searches.run(played_by, each, stored.parsed_deal(), day) for each in MEASURED
        }
        unmeasured.update(margins={level: margin_of(each) for level, each in rounds.items()})
