"""The archive is a gallery of days, each with its mosaic and perhaps a name."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from dateutil.easter import easter
from dateutil.relativedelta import SU, relativedelta
from django.utils.safestring import SafeString

from games.display.mosaic import mosaic
from games.engine import DRAW, RuleError
from games.models import Player
from games.words.names import Viewer

from . import attempts, clock, sharing
from .attempts import AttemptSummary
from .editor import margin_of
from .models import Attempt, Day, MarginCount

BEST_LINE_VIEWER = Viewer(None, ("Computeren", "Ida"))
_FEWEST_DAYS = 7  # Until a month has this many, the gallery opens with the one before it too.
_BY_DATE = {
    (1, 1): "Nytårsdag",
    (1, 6): "Helligtrekonger",
    (2, 2): "Kyndelmisse",
    (2, 14): "Valentinsdag",
    (4, 1): "Aprilsnar",
    (5, 5): "Befrielsesdagen",
    (6, 5): "Grundlovsdag",
    (6, 15): "Valdemarsdag",
    (6, 23): "Sankthansaften",
    (10, 31): "Halloween",
    (11, 10): "Mortensaften",
    (12, 13): "Luciadag",
    (12, 23): "Lillejuleaften",
    (12, 24): "Juleaften",
    (12, 25): "Juledag",
    (12, 26): "Anden juledag",
    (12, 31): "Nytårsaften",
}
_FROM_EASTER = {
    -49: "Fastelavn",
    -7: "Palmesøndag",
    -3: "Skærtorsdag",
    -2: "Langfredag",
    0: "Påskedag",
    1: "Anden påskedag",
    26: "Store bededag",
    39: "Kristi himmelfart",
    49: "Pinsedag",
    50: "Anden pinsedag",
}
_MANY_BRIDGES, _MANY_HEXAGONS = 4, 5  # Few best lines have as many.


@cache
def _red_letter_days(year: int) -> dict[date, str]:
    """Name the year's days. Where two names meet, the later one here wins."""
    advent = date(year, 12, 24) + relativedelta(weekday=SU(-4))
    weeks = enumerate(("Første", "Anden", "Tredje", "Fjerde"))
    return {
        date(year, 5, 1) + relativedelta(weekday=SU(2)): "Mors dag",
        **{advent + relativedelta(weeks=week): f"{nth} advent" for week, nth in weeks},
        **{date(year, *each): name for each, name in _BY_DATE.items()},
        **{easter(year) + days * clock.ONE_DAY: name for days, name in _FROM_EASTER.items()},
    }


class BestLine(NamedTuple):
    """This is what pages show of a day's best known line, other than its moves."""

    margin: int
    mosaic: SafeString
    name: str  # for the day, if the line is out of the ordinary


def best_line_of(stored: Day | None) -> BestLine | None:
    return _best_line(stored.deal, stored.best_moves) if stored and stored.best_moves else None


@lru_cache(maxsize=512)
def _best_line(deal: str, moves: str) -> BestLine | None:
    try:
        line = Day(deal=deal).replayed(moves)
    except RuleError:  # One damaged day must not close its whole month.
        return None
    own = [event for event in line.events if event.seat == 0]
    names = {
        "Dobbelt sekskant": any(each.bonus.hexagons > 1 for each in own),
        "Broernes dag": sum(each.bonus.bridge for each in own) >= _MANY_BRIDGES,
        "Sekskanternes dag": sum(each.bonus.hexagons for each in own) >= _MANY_HEXAGONS,
        "Lynrunden": all(each.move is not DRAW for each in own),
    }
    name = next((each for each, applies in names.items() if applies), "")
    return BestLine(margin_of(line), SafeString(mosaic(line.events)), name)


def public_line(day: date, stored: Day | None) -> BestLine | None:
    """Return the best known line once the day has closed, since it would spoil an open one."""
    return best_line_of(stored) if clock.is_closed(day) else None


def name_of(day: date, line: BestLine | None) -> str:
    return _red_letter_days(day.year).get(day) or (line.name if line else "")


class Picture(NamedTuple):
    date: date
    name: str
    mosaic: SafeString  # empty while there is nothing that may be shown
    outcome: AttemptSummary | None


class Month(NamedTuple):
    first: date
    pictures: list[Picture]

    @property
    def played(self) -> int:
        return sum(bool(each.outcome and each.outcome.is_finished) for each in self.pictures)


def has_days(month: date) -> bool:
    """Return whether any day has had a round in this month, which is given by its first day."""
    return clock.first_day().replace(day=1) <= month <= clock.today()


def adjacent_months(days: Sequence[date]) -> tuple[date | None, date | None]:
    """Return the months before and after these days, if they have any rounds."""
    before = min(days).replace(day=1) - relativedelta(months=1)
    after = max(days).replace(day=1) + relativedelta(months=1)
    return before if has_days(before) else None, after if has_days(after) else None


def days_of(month: date | None) -> list[date]:
    """List a month's days that have had a round, or else the latest days, the newest first."""
    first = month or (clock.today() - (_FEWEST_DAYS - 1) * clock.ONE_DAY).replace(day=1)
    last = month + relativedelta(day=31) if month else clock.today()
    return [day for day in reversed(clock.days_so_far()) if first <= day <= last]


def attempts_by_day(days: Sequence[date], player: Player | None) -> dict[date, Attempt]:
    own = attempts.first_attempts(player).filter(day__in=days) if player else []
    return {each.day: each for each in own}


def next_unplayed(days: Sequence[date], attempt_on: Mapping[date, Attempt]) -> date | None:
    """Return the first of these days whose round the player has yet to finish."""
    return next((day for day in days if day not in attempt_on or attempt_on[day].is_playing), None)


def gallery(days: Sequence[date], attempt_on: Mapping[date, Attempt]) -> list[Month]:
    stored_on = Day.objects.in_bulk(days)

    def picture(day: date) -> Picture:
        attempt, line = attempt_on.get(day), public_line(day, stored_on.get(day))
        drawing = line.mosaic if line else SafeString("")
        if attempt and attempt.is_finished:
            drawing = sharing.mosaic_of(attempt)
        outcome = AttemptSummary.of(attempt) if attempt else None
        return Picture(day, name_of(day, line), drawing, outcome)

    months = groupby(days, lambda day: day.replace(day=1))
    return [Month(first, list(map(picture, each))) for first, each in months]


def played_days() -> list[date]:
    """List the closed days that have a counted result. Only these are offered to search engines."""
    counted = MarginCount.objects.filter(count__gt=0).values_list("day", flat=True).distinct()
    return [day for day in sorted(counted) if clock.exists(day) and clock.is_closed(day)]
