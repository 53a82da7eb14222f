"""Several people's results, each from the first day that may be shown."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game
from games.people.faces import Face

from .models import Attempt, DayAsText
from .results import Showing

Sight = Mapping[int, date]  # by player


class Placing(NamedTuple):
    face: Face
    outcome: Showing
    place: int | None  # shared by equal results; None for one that does not count


def _finished(sight: Sight) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player__in=sight, practice=False, seat__margin__isnull=False)


def ranking(sight: Sight, day: date) -> list[Placing]:
    """The best first, and last those that do not count."""
    shown = {player: since for player, since in sight.items() if since <= day}
    own = ("player", "player__name", "player__portrait")
    result = ("seat__game", "seat__score", "seat__margin", "seat__aided", "late")
    rows = [
        (Face.named(*row[:3]), Showing(row[3], Game.Status.FINISHED, *row[4:]))
        for row in _finished(shown).filter(day=day).values_list(*own, *result)
    ]
    counted = [each.margin or 0 for _, each in rows if not (each.aided or each.late)]

    def place(outcome: Showing) -> int | None:
        ahead = sum(other > (outcome.margin or 0) for other in counted)
        return None if outcome.aided or outcome.late else 1 + ahead

    rows.sort(key=lambda row: (row[1].aided or row[1].late, -(row[1].margin or 0), row[0].id))
    return [Placing(face, outcome, place(outcome)) for face, outcome in rows]


def counted_margins(sight: Sight, first: date) -> dict[date, dict[int, int]]:
    """By day and player."""
    counted = _finished(sight).filter(day__gte=first, late=False, seat__aided=False)
    since = {player: str(day) for player, day in sight.items()}
    days: dict[str, dict[int, int]] = defaultdict(dict)
    for day, player, margin in counted.values_list(DayAsText("day"), "player", "seat__margin"):
        if day >= since[player]:
            days[day][player] = margin
    return {date.fromisoformat(day): margins for day, margins in days.items()}
