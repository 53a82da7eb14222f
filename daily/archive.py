"""A month of days: what marked each closed one, and one player's result."""

from calendar import monthrange
from datetime import date
from statistics import median
from typing import NamedTuple

from django.urls import reverse

from games.models import Player

from . import attempts, clock
from .medals import Medal, medal_for, yardsticks
from .models import Attempt, Day, MarginCount
from .results import Showing

CLOSE = 20  # points between Ida and the middle one of the computers
RICH = 6  # bonuses in the best known line


class Trait(NamedTuple):
    symbol: str
    label: str


TRAITS = Trait("⚖️", "tæt løb"), Trait("🔒", "endte låst"), Trait("⭐", "mange bonusser")


class Square(NamedTuple):
    date: date
    address: str  # empty for a day with no round
    traits: list[Trait]
    outcome: Showing | None
    medal: Medal | None
    is_missed: bool  # since the player's first round


def has_days(month: date) -> bool:
    """Months are named by their first day."""
    return clock.first_day().replace(day=1) <= month <= clock.today()


def neighbours(month: date) -> tuple[date | None, date | None]:
    before = (month - clock.ONE_DAY).replace(day=1)
    after = (month + 31 * clock.ONE_DAY).replace(day=1)
    return before if has_days(before) else None, after if has_days(after) else None


def traits_of(stored: Day | None) -> list[Trait]:
    """Only a closed day is worked out, so an open one gives nothing away."""
    if not stored or stored.best_bonuses is None or not stored.margins:
        return []
    is_close = abs(median(stored.margins.values())) <= CLOSE
    marks = is_close, stored.best_is_blocked, stored.best_bonuses >= RICH
    return [trait for trait, holds in zip(TRAITS, marks, strict=True) if holds]


def squares(month: date, player: Player | None) -> list[Square]:
    days = [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]
    span, today, home = (days[0], days[-1]), clock.today(), reverse("daily:today")
    stored = {each.date: each for each in Day.objects.filter(date__range=span)}
    own = attempts.first_goes(player) if player else Attempt.objects.none()
    goes = {each.day: each for each in own.filter(day__range=span)}
    first = own.order_by("day").values_list("day", flat=True).first() or today

    def square(day: date) -> Square:
        go, worked = goes.get(day), stored.get(day)
        return Square(
            day,
            f"{home}{day}/" if clock.first_day() <= day <= today else "",
            traits_of(worked),
            Showing.of(go) if go else None,
            medal_for(go, yardsticks(worked)) if go else None,
            not go and first < day < today,
        )

    return [square(day) for day in days]


def played_days() -> list[date]:
    """The closed ones that have a counted result. Only they are offered to search engines."""
    counted = MarginCount.objects.filter(count__gt=0).values_list("day", flat=True).distinct()
    return [day for day in sorted(counted) if clock.exists(day) and clock.is_closed(day)]
