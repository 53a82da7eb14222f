"""What a family has been shown stays: each member's daily results, and each finished week.

A week is stored soon after Sunday's round closes, and at the latest before its family changes.
Until then a page works it out in the same way, so it makes no difference when that happens.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.models import Family, Membership, SharedResult, WeekResult
from games.people import families
from games.people.searches import Searches

from . import clock, standings
from .models import Attempt, DayAsText

ONE_WEEK = timedelta(weeks=1)


def share(attempt: Attempt, places: Iterable[Membership]) -> None:
    """Show a finished first go to these places' families. A day keeps its first result."""
    day, seat, counts = attempt.day, attempt.seat, attempt.is_counted
    rows = [
        SharedResult(place=place, day=day, seat=seat, is_pending=counts)
        for place in places
        if place.since <= day
    ]
    SharedResult.objects.bulk_create(rows, ignore_conflicts=True)
    if counts and rows:
        _reopen({row.place.family_id for row in rows}, standings.monday_of(day))


def _reopen(family_ids: set[int], monday: date) -> None:
    """A week that is still being played can have been stored only while the clock was wrong."""
    early = WeekResult.objects.filter(place__family__in=family_ids, monday=monday)
    if stored := set(early.values_list("place__family", flat=True)):
        early.delete()
        days = SharedResult.objects.filter(day__in=clock.week_of(monday))
        days.filter(place__family__in=stored).update(is_pending=True)


def counted_margins(results: QuerySet[SharedResult]) -> dict[date, dict[int, int]]:
    """By day and place. A vacant place takes no part in what has yet to be decided."""
    counted = results.filter(
        place__player__isnull=False, seat__aided=False, seat__attempt__late=False
    )
    days: dict[str, dict[int, int]] = defaultdict(dict)
    for day, place, margin in counted.values_list(DayAsText("day"), "place", "seat__margin"):
        days[day][place] = margin
    return {date.fromisoformat(day): margins for day, margins in days.items()}


def first_open_monday() -> date:
    """The weeks before this one are finished."""
    monday = standings.monday_of(clock.today())
    return monday if clock.is_closed(monday - clock.ONE_DAY) else monday - ONE_WEEK


def _due(before: date) -> QuerySet[SharedResult]:
    return SharedResult.objects.filter(is_pending=True, day__lt=before)


def unstored_weeks(family_id: int, before: date) -> list[WeekResult]:
    """Nobody wins a week in which they were the only member."""
    weeks = standings.weeks_of(counted_margins(_due(before).filter(place__family=family_id)))
    if not weeks:
        return []
    stored = WeekResult.objects.filter(place__family=family_id, monday__in=weeks)
    known = set(stored.values_list("monday", flat=True))
    arrivals = list(Membership.objects.filter(family=family_id).values_list("since", flat=True))
    lines = []
    for monday, week in weeks.items():
        if monday in known:
            continue
        has_rivals = sum(since < monday + ONE_WEEK for since in arrivals) > 1
        winners = week.leaders() if has_rivals else []
        lines += [
            WeekResult(
                place_id=place, monday=monday, points=week.total(place), won=place in winners
            )
            for place in week.points
        ]
    return lines


def store_weeks(family_id: int, **signal: Any) -> None:
    """With the family locked."""
    before = first_open_monday()
    WeekResult.objects.bulk_create(unstored_weeks(family_id, before))
    _due(before).filter(place__family=family_id).update(is_pending=False)


def uncrowned_families() -> Iterable[int]:
    return _due(first_open_monday()).values_list("place__family", flat=True).distinct()


@transaction.atomic
def crown(family_id: int, searches: Searches) -> None:
    """Locking a family is what has its weeks stored."""
    families.lock(Family.objects.filter(pk=family_id))
