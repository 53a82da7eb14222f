"""Several people's results, each from the first day that may be shown."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from games.people.faces import Face

from .models import Attempt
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
    goes = _finished(shown).filter(day=day).select_related("seat__game", "player")
    counted = [each.seat.margin or 0 for each in goes if each.is_counted]

    def placing(attempt: Attempt) -> Placing:
        place = 1 + sum(other > (attempt.seat.margin or 0) for other in counted)
        return Placing(
            Face.of(attempt.player), Showing.of(attempt), place if attempt.is_counted else None
        )

    return sorted(
        map(placing, goes), key=lambda row: (not row.place, -(row.outcome.margin or 0), row.face.id)
    )


def counted_margins(sight: Sight, first: date) -> dict[date, dict[int, int]]:
    """By day and player."""
    counted = _finished(sight).filter(day__gte=first, late=False, seat__aided=False)
    days: dict[date, dict[int, int]] = defaultdict(dict)
    for day, player, margin in counted.values_list("day", "player", "seat__margin"):
        if day >= sight[player]:
            days[day][player] = margin or 0
    return dict(days)
