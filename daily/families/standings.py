"""A family's week is scored here, and stored once it is finished, so that its winner stays.

A "place" is a member's `Membership`, and not a rank. It is vacant once that member has left.
A week is stored soon after Sunday's round closes, and at the latest before its family changes.
Until then a page works it out in the same way, so it makes no difference when that happens.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from daily import clock
from daily.models import Attempt, DayAsText
from games.models import Family, Membership, SharedResult, WeekResult
from games.models.prepared import Row, prepared_rows
from games.people import families
from games.people.searches import Searches

_BEST_DAYS = 5  # templates/families/parts.html#scoring_rule spells it out
Margins = Mapping[int, int]  # each member's lead over the computer, by the id of their place
ONE_WEEK = timedelta(weeks=1)


def points_for(margins: Margins) -> dict[int, int]:
    """Give each member one point for playing, and one for each member who did worse."""
    ascending = sorted(margins.values())
    return {place: 1 + bisect_left(ascending, margin) for place, margin in margins.items()}


class Week(NamedTuple):
    monday: date
    points: Mapping[int, list[int]]  # by place, for each of the seven days; 0 for no result

    def total(self, place: int) -> int:
        return sum(sorted(self.points.get(place, []))[-_BEST_DAYS:])

    def best_days(self, place: int) -> set[int]:
        """Return the weekdays that count. Of two equal days, the earlier counts."""
        points = self.points.get(place, [])
        played = [weekday for weekday, each in enumerate(points) if each]
        return set(sorted(played, key=lambda weekday: -points[weekday])[:_BEST_DAYS])

    def leaders(self) -> list[int]:
        """List the places with the highest total, since those who tie share the week."""
        totals = {place: self.total(place) for place in sorted(self.points)}
        most = max(totals.values(), default=0)
        return [place for place, total in totals.items() if total == most]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weeks_of(days: Mapping[date, Margins]) -> dict[date, Week]:
    """Group days into weeks by Monday, the oldest first. A week without results is left out."""
    weeks: dict[date, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0] * 7))
    for day in sorted(days):
        week, weekday = weeks[monday_of(day)], day.weekday()
        for place, points in points_for(days[day]).items():
            week[place][weekday] = points
    return {monday: Week(monday, dict(points)) for monday, points in weeks.items()}


class WinsAndLosses(NamedTuple):
    """This counts one person's wins and losses against another. Draws are left out."""

    won: int = 0
    lost: int = 0


def wins_and_losses(place: int, contests: Iterable[Margins]) -> dict[int, WinsAndLosses]:
    """Count this place's wins and losses against each place that it has met in a contest."""
    won, lost = Counter[int](), Counter[int]()
    for results in contests:
        if (own := results.get(place)) is not None:
            won.update([other for other, result in results.items() if result < own])
            lost.update([other for other, result in results.items() if result > own])
    return {other: WinsAndLosses(won[other], lost[other]) for other in won | lost}


def share(attempt: Attempt, places: Iterable[Membership]) -> None:
    """Show a finished first attempt to these places' families. A day keeps its first result."""
    day, seat, counts = attempt.day, attempt.seat, attempt.is_counted
    rows = [
        SharedResult(place=place, day=day, seat=seat, is_pending=counts)
        for place in places
        if place.since <= day
    ]
    SharedResult.objects.bulk_create(rows, ignore_conflicts=True)
    if counts and rows:
        _reopen({row.place.family_id for row in rows}, monday_of(day))


def _reopen(family_ids: set[int], monday: date) -> None:
    """Undo the storing of a week that gets another result. A wrong clock had closed it early."""
    for family_id in family_ids:
        if _week_results(family_id, monday):
            WeekResult.objects.filter(place__family=family_id, monday=monday).delete()
            days = SharedResult.objects.filter(day__in=clock.week_of(monday))
            days.filter(place__family=family_id).update(is_pending=True)


@prepared_rows
def _week_results(family_id: int, monday: date) -> QuerySet[WeekResult, Any]:
    return WeekResult.objects.filter(place__family=family_id, monday=monday).values_list("pk")


def _counted(results: QuerySet[SharedResult], family_id: int) -> QuerySet[SharedResult, Any]:
    """Select the family's margins that count. A vacant place's results are left out."""
    held = results.filter(place__family=family_id, place__player__isnull=False)
    counted = held.filter(seat__aided=False, seat__attempt__late=False)
    return counted.values_list(DayAsText("day"), "place", "seat__margin")


@prepared_rows
def _counted_since(family_id: int, day: date) -> QuerySet[SharedResult, Any]:
    return _counted(SharedResult.objects.filter(day__gte=day), family_id)


@prepared_rows
def _counted_and_pending(family_id: int, before: date) -> QuerySet[SharedResult, Any]:
    return _counted(_pending_results(before), family_id)


def margins_since(family_id: int, day: date) -> dict[date, dict[int, int]]:
    return _by_day_and_place(_counted_since(family_id, day))


def _by_day_and_place(rows: Iterable[Row]) -> dict[date, dict[int, int]]:
    days: dict[str, dict[int, int]] = defaultdict(dict)
    for day, place, margin in rows:
        days[day][place] = margin
    return {date.fromisoformat(day): margins for day, margins in days.items()}


def first_open_monday() -> date:
    """Return the Monday of the oldest week that is not finished."""
    monday = monday_of(clock.today())
    return monday if clock.is_closed(monday - clock.ONE_DAY) else monday - ONE_WEEK


def _pending_results(before: date) -> QuerySet[SharedResult]:
    return SharedResult.objects.filter(is_pending=True, day__lt=before)


def unstored_weeks(family_id: int, before: date) -> list[WeekResult]:
    """Score the finished weeks that are not stored yet. A family's only member wins nothing."""
    weeks = weeks_of(_by_day_and_place(_counted_and_pending(family_id, before)))
    if not weeks:
        return []
    stored = WeekResult.objects.filter(place__family=family_id, monday__in=weeks)
    known = set(stored.values_list("monday", flat=True))
    joined = list(Membership.objects.filter(family=family_id).values_list("since", flat=True))
    results = []
    for monday, week in weeks.items():
        if monday in known:
            continue
        has_rivals = sum(since < monday + ONE_WEEK for since in joined) > 1
        winners = week.leaders() if has_rivals else []
        results += [
            WeekResult(
                place_id=place, monday=monday, points=week.total(place), won=place in winners
            )
            for place in week.points
        ]
    return results


def store_weeks(family_id: int, **signal: Any) -> None:
    """Store the family's finished weeks. The caller holds the family's lock."""
    before = first_open_monday()
    WeekResult.objects.bulk_create(unstored_weeks(family_id, before))
    _pending_results(before).filter(place__family=family_id).update(is_pending=False)


def families_with_unstored_weeks() -> Iterable[int]:
    return _pending_results(first_open_monday()).values_list("place__family", flat=True).distinct()


@transaction.atomic
def store_finished_weeks(family_id: int, searches: Searches) -> None:
    """Store the family's finished weeks as a chore. daily/apps.py has each lock store them."""
    families.lock(Family.objects.filter(pk=family_id))
