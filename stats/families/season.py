"""A family's year: the contest, which is the same for all, and a member's own record."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from daily import clock, rankings
from daily.rankings import Placing
from games.models import Family, Game, Player, Seat
from games.people.faces import Face

from . import standings
from .standings import Margins, Week, WinsAndLosses

ONE_WEEK = timedelta(weeks=1)


class Runner(NamedTuple):
    """A member's week."""

    face: Face
    counted: list[int]  # the points of the days that count
    cells: list[str]  # for each of the seven days
    total: int
    leads: bool


class Crown(NamedTuple):
    winners: list[Face]
    total: int
    week_number: int
    is_last_week: bool


class Contest(NamedTuple):
    today: list[Placing]
    awaited: list[Face]
    week: list[Runner]
    longest: int  # the leader's total, or more, so that Monday's bars are short
    crown: Crown | None
    crowned_at: int | None  # the hour, while Sunday's round can still be finished
    year: int
    wins: list[tuple[Face, int]]


class HeadToHead(NamedTuple):
    face: Face
    days: WinsAndLosses
    matches: WinsAndLosses

    @property
    def records(self) -> tuple[WinsAndLosses, WinsAndLosses]:
        return self.days, self.matches


def _cell(points: int, counts: bool, is_ahead: bool) -> str:
    if points:
        return str(points) if counts else f"({points})"
    return "" if is_ahead else "–"


class Season:
    """The weeks of the year to which the latest finished week belongs, and the week in progress."""

    def __init__(self, family: Family) -> None:
        members = family.members.all()
        self.faces = {each.player_id: Face.of(each.player) for each in members}
        self.sight = {each.player_id: each.since for each in members}
        self.today = clock.today()
        self.monday = standings.monday_of(self.today)
        self.is_settled = clock.is_closed(self.monday - clock.ONE_DAY)
        self.last_finished = self.monday - ONE_WEEK * (1 if self.is_settled else 2)
        self.year = self.last_finished.isocalendar().year
        self.first = date.fromisocalendar(self.year, 1, 1)
        self.days = rankings.counted_margins(self.sight, self.first)

    def contest(self) -> Contest:
        weeks = standings.weeks_of(self.days)
        won = [week for week in weeks.values() if self._has_winner(week)]
        placings = rankings.ranking(self.sight, self.today)
        played = {each.face.id for each in placings}
        runners = self._runners(weeks.get(self.monday, Week(self.monday, {})))
        wins = standings.weekly_wins(won)
        return Contest(
            today=placings,
            awaited=[face for player, face in self.faces.items() if player not in played],
            week=runners,
            longest=max(runners[0].total, 2 * len(runners)),
            crown=self._crown(won[-1]) if won else None,
            crowned_at=None if self.is_settled else clock.closing_hour(self.today - clock.ONE_DAY),
            year=self.year,
            wins=[(self.faces[player], count) for player, count in wins.most_common()],
        )

    def _has_winner(self, week: Week) -> bool:
        """Nobody wins a week in which they were the only member."""
        members = sum(since < week.monday + ONE_WEEK for since in self.sight.values())
        return week.monday <= self.last_finished and members > 1

    def _runners(self, week: Week) -> list[Runner]:
        dates, leaders = clock.week_of(week.monday), week.leaders()

        def runner(face: Face) -> Runner:
            points, best = week.points.get(face.id, [0] * 7), week.best_days(face.id)
            cells = [_cell(points[n], n in best, day > self.today) for n, day in enumerate(dates)]
            counted = [points[n] for n in sorted(best)]
            return Runner(face, counted, cells, sum(counted), face.id in leaders)

        return sorted(map(runner, self.faces.values()), key=lambda each: -each.total)

    def _crown(self, week: Week) -> Crown:
        winners = week.leaders()
        return Crown(
            [self.faces[player] for player in winners],
            week.total(winners[0]),
            week.monday.isocalendar().week,
            week.monday == self.monday - ONE_WEEK,
        )

    def rivals_of(self, player: Player) -> list[HeadToHead]:
        days = standings.records_of(player.pk, self.days.values())
        matches = standings.records_of(player.pk, self._matches_of(player).values())
        return [
            HeadToHead(face, days.get(other, WinsAndLosses()), matches.get(other, WinsAndLosses()))
            for other, face in self.faces.items()
            if other != player.pk
        ]

    def _matches_of(self, player: Player) -> Mapping[int, Margins]:
        """The members' scores, by game. The player sat at each, and so has seen them."""
        games = Game.objects.of(player).together().filter(status=Game.Status.FINISHED)
        recent = games.filter(ended_at__gte=clock.ends(self.first - clock.ONE_DAY))
        scores: dict[int, dict[int, int]] = defaultdict(dict)
        seats = Seat.objects.filter(game__in=recent).values_list("game", "player", "score")
        for game, member, score in seats:
            if member in self.faces:
                scores[game].setdefault(member, score or 0)  # a later seat is their visitor's
        return scores
