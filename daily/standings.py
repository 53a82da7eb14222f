"""The rules of a family's weekly contest, and of one member's record against another."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

BEST_DAYS = 5

Margins = Mapping[int, int]  # a day's results, by place in the family


def points_for(margins: Margins) -> dict[int, int]:
    """One for playing, and one for each who did worse."""
    ascending = sorted(margins.values())
    return {place: 1 + bisect_left(ascending, margin) for place, margin in margins.items()}


class Week(NamedTuple):
    monday: date
    points: Mapping[int, list[int]]  # by place, for each of the seven days; 0 for no result

    def total(self, place: int) -> int:
        return sum(sorted(self.points.get(place, []))[-BEST_DAYS:])

    def best_days(self, place: int) -> set[int]:
        """The weekdays that count. Of equal days, the earlier."""
        points = self.points.get(place, [])
        played = [weekday for weekday, each in enumerate(points) if each]
        return set(sorted(played, key=lambda weekday: -points[weekday])[:BEST_DAYS])

    def leaders(self) -> list[int]:
        """Those who tie share the week."""
        totals = {place: self.total(place) for place in sorted(self.points)}
        most = max(totals.values(), default=0)
        return [place for place, total in totals.items() if total == most]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weeks_of(days: Mapping[date, Margins]) -> dict[date, Week]:
    """By their Mondays, the oldest first. A week in which nobody played is left out."""
    weeks: dict[date, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0] * 7))
    for day in sorted(days):
        week, weekday = weeks[monday_of(day)], day.weekday()
        for place, points in points_for(days[day]).items():
            week[place][weekday] = points
    return {monday: Week(monday, dict(points)) for monday, points in weeks.items()}


class WinsAndLosses(NamedTuple):
    """One person's, against another. Draws are left out."""

    won: int = 0
    lost: int = 0


def records_of(place: int, contests: Iterable[Margins]) -> dict[int, WinsAndLosses]:
    """Against each who took part in one of the same contests."""
    won, lost = Counter[int](), Counter[int]()
    for results in contests:
        if (own := results.get(place)) is not None:
            won.update([other for other, result in results.items() if result < own])
            lost.update([other for other, result in results.items() if result > own])
    return {other: WinsAndLosses(won[other], lost[other]) for other in won | lost}
