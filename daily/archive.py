"""The archive shows closed days: a month's calendar, and what the computers made of each day."""

from calendar import monthrange
from datetime import date
from statistics import median
from typing import NamedTuple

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

CLOSE = 20  # points between Ida and the middle one of the computers
RICH = 6  # bonuses in the best known line
ONLOOKER = Viewer(None, ("Computeren", "Ida"))
BIGGEST_MOVES = 3


class Trait(NamedTuple):
    symbol: str
    label: str


TRAITS = Trait("⚖️", "tæt løb"), Trait("🔒", "endte låst"), Trait("⭐", "mange bonusser")


class CalendarDay(NamedTuple):
    date: date
    address: str  # empty for a day with no round
    traits: list[Trait]
    outcome: AttemptSummary | None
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


def calendar_days(month: date, player: Player | None) -> list[CalendarDay]:
    days = [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]
    span, today, home = (days[0], days[-1]), clock.today(), reverse("daily:today")
    stored = {each.date: each for each in Day.objects.filter(date__range=span)}
    own = attempts.first_attempts(player) if player else Attempt.objects.none()
    goes = {each.day: each for each in own.filter(day__range=span)}
    first = own.order_by("day").values_list("day", flat=True).first() or today

    def square(day: date) -> CalendarDay:
        go, worked = goes.get(day), stored.get(day)
        return CalendarDay(
            day,
            f"{home}{day}/" if clock.first_day() <= day <= today else "",
            traits_of(worked),
            AttemptSummary.of(go) if go else None,
            medal_for(go, computer_margins(worked)) if go else None,
            not go and first < day < today,
        )

    return [square(day) for day in days]


def played_days() -> list[date]:
    """The closed ones that have a counted result. Only they are offered to search engines."""
    counted = MarginCount.objects.filter(count__gt=0).values_list("day", flat=True).distinct()
    return [day for day in sorted(counted) if clock.exists(day) and clock.is_closed(day)]


class ComputerResults(NamedTuple):
    margins: list[tuple[str, int]]  # by each level's label, the weakest first

    @property
    def is_upside_down(self) -> bool:
        results = [margin for _, margin in self.margins]
        return results != sorted(results)


class BestLine(NamedTuple):
    margin: int
    ending: str
    table: SafeString
    biggest: list[tuple[int, str]]  # each one's step and sentence, as numbered on the table


def computer_results(stored: Day | None) -> ComputerResults | None:
    if not (stored and stored.margins):
        return None
    return ComputerResults([(LEVELS[level].label, stored.margins[level]) for level in MEASURED])


def best_line_of(stored: Day | None) -> BestLine | None:
    if not (stored and stored.best_moves):
        return None
    line = stored.replayed(stored.best_moves)
    events, view = line.events, line.view(0)
    cells = {i: each.move.cell for i, each in enumerate(events) if isinstance(each.move, Placement)}
    biggest = sorted(cells, key=lambda index: -events[index].points)[:BIGGEST_MOVES]
    table = numbered_table(view.table, [cells[index] for index in biggest], table_name(view.table))
    return BestLine(
        margin_of(line),
        narration.ending(view, ONLOOKER),
        SafeString(table),
        [(i + 1, narration.sentence(events[i], ONLOOKER, opening=i == 0)) for i in biggest],
    )
