"""The archive shows closed days: a month's calendar, and what the computers made of each day."""

from calendar import monthrange
from datetime import date
from statistics import median
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.board import numbered_table
from games.engine import Placement
from games.models import Player
from games.words import narration
from games.words.descriptions import table_name
from games.words.names import Viewer

from . import attempts, clock
from .attempts import AttemptSummary
from .medals import MEASURED, Medal, computer_margins, medal_for
from .models import Attempt, Day, MarginCount
from .playouts import margin_of

BEST_LINE_VIEWER = Viewer(None, ("Computeren", "Ida"))
TRAITS = ("⚖️", "tæt løb"), ("🔒", "endte låst"), ("⭐", "mange bonusser")
_CLOSE_MARGIN = 20  # points between Ida and the median computer
_MANY_BONUSES = 6  # in the best known line
_BIGGEST_MOVES = 3


class CalendarDay(NamedTuple):
    date: date
    address: str  # empty for a day with no round
    traits: list[tuple[str, str]]  # symbol and label
    outcome: AttemptSummary | None
    medal: Medal | None
    is_missed: bool  # not played, though the player had played an earlier day


def has_days(month: date) -> bool:
    """Return whether any day has had a round in this month, which is given by its first day."""
    return clock.first_day().replace(day=1) <= month <= clock.today()


def adjacent_months(month: date) -> tuple[date | None, date | None]:
    before = (month - clock.ONE_DAY).replace(day=1)
    after = (month + 31 * clock.ONE_DAY).replace(day=1)
    return before if has_days(before) else None, after if has_days(after) else None


def calendar_days(month: date, player: Player | None) -> list[CalendarDay]:
    days = [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]
    span, today, home = (days[0], days[-1]), clock.today(), reverse("daily:today")
    stored_on = {each.date: each for each in Day.objects.filter(date__range=span)}
    own = attempts.first_attempts(player) if player else Attempt.objects.none()
    attempt_on = {each.day: each for each in own.filter(day__range=span)}
    first_played = own.order_by("day").values_list("day", flat=True).first() or today

    def calendar_day(day: date) -> CalendarDay:
        attempt, stored = attempt_on.get(day), stored_on.get(day)
        return CalendarDay(
            day,
            f"{home}{day}/" if clock.first_day() <= day <= today else "",
            _traits_of(stored),
            AttemptSummary.of(attempt) if attempt else None,
            medal_for(attempt, computer_margins(stored)) if attempt else None,
            not attempt and first_played < day < today,
        )

    return [calendar_day(day) for day in days]


def _traits_of(stored: Day | None) -> list[tuple[str, str]]:
    """Return a day's calendar symbols. An open day has no best line, so it gives nothing away."""
    if not stored or stored.best_bonuses is None or not stored.margins:
        return []
    is_close = abs(median(stored.margins.values())) <= _CLOSE_MARGIN
    applies = is_close, stored.best_is_blocked, stored.best_bonuses >= _MANY_BONUSES
    return [trait for trait, holds in zip(TRAITS, applies, strict=True) if holds]


def played_days() -> list[date]:
    """List the closed days that have a counted result. Only these are offered to search engines."""
    counted = MarginCount.objects.filter(count__gt=0).values_list("day", flat=True).distinct()
    return [day for day in sorted(counted) if clock.exists(day) and clock.is_closed(day)]


def computers_context(stored: Day | None) -> dict[str, Any]:
    """Return each computer's margin over Ida, the weakest level first, once the day is measured."""
    if not (stored and stored.margins):
        return {}
    margins = [stored.margins[level] for level in MEASURED]
    return {
        "computer_margins": [(LEVELS[level].label, stored.margins[level]) for level in MEASURED],
        "weaker_did_better": margins != sorted(margins),
    }


def best_line_context(stored: Day | None) -> dict[str, Any]:
    """Return the best known line's last table, with its biggest moves numbered and described."""
    if not (stored and stored.best_moves):
        return {}
    line = stored.replayed(stored.best_moves)
    events, view, viewer = line.events, line.view(0), BEST_LINE_VIEWER
    cells = {i: each.move.cell for i, each in enumerate(events) if isinstance(each.move, Placement)}
    biggest = sorted(cells, key=lambda index: -events[index].points)[:_BIGGEST_MOVES]
    table = numbered_table(view.table, [cells[index] for index in biggest], table_name(view.table))
    sentences = [(i + 1, narration.sentence(events[i], viewer, opening=i == 0)) for i in biggest]
    return {
        "best_margin": margin_of(line),
        "best_ending": narration.ending(view, viewer),
        "best_table": SafeString(table),
        "biggest_moves": sentences,
    }
