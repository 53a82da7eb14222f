"""A family's page shows these rankings: of a day, of the week, and of one member against the rest."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from daily import clock
from daily.attempts import AttemptSummary
from games.models import Family, Game, Membership, Player, Seat, SharedResult, WeekResult
from games.people import families, places
from games.people.players import IDA, Face, faces_of, with_distinct_names
from games.words.names import FORMER

from . import standings
from .standings import ONE_WEEK, Margins, Week, WinsAndLosses

Table = list[tuple[Face, int]]  # the highest number first


class DayRank(NamedTuple):
    face: Face
    outcome: AttemptSummary
    place: int | None  # shared by equal results; None for one that does not count


def ranking(places: Sequence[Membership], day: date) -> list[DayRank]:
    """The best first, and last those that do not count. Each person is there once."""
    faces = faces_of((place.holder for place in places), IDA)
    holders = {place.pk: place.holder.pk for place in places}
    shared = SharedResult.objects.filter(place__in=holders, day=day).order_by("-pk")
    result = ("seat__game", "seat__score", "seat__margin", "seat__aided", "seat__attempt__late")
    outcomes = {
        faces[holders[place]]: AttemptSummary(game, Game.Status.FINISHED, *rest)
        for place, game, *rest in shared.values_list("place", *result)
    }
    rows = list(outcomes.items())
    counted = [each.margin or 0 for _, each in rows if not (each.aided or each.late)]

    def place(outcome: AttemptSummary) -> int | None:
        ahead = sum(other > (outcome.margin or 0) for other in counted)
        return None if outcome.aided or outcome.late else 1 + ahead

    rows.sort(key=lambda row: (row[1].aided or row[1].late, -(row[1].margin or 0), row[0].id))
    return [DayRank(face, outcome, place(outcome)) for face, outcome in rows]


class WeekRow(NamedTuple):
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
    earlier_year: int | None

    @property
    def has_member(self) -> bool:
        return any(face.id for face in self.winners)


class Standings(NamedTuple):
    today: list[DayRank]
    awaited: list[Face]
    week: list[WeekRow]
    longest: int  # the leader's total, or more, so that Monday's bars are short
    crown: Crown | None
    crowned_at: int | None  # the hour, while Sunday's round can still be finished
    last_week: Table  # of points
    last_week_number: int
    years: list[tuple[int, Table]]  # of weeks won, the latest year first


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
    """The finished weeks as they were announced, and the week in progress. Keys are places' ids."""

    def __init__(self, family: Family) -> None:
        self.family, self.members = family, list(family.members.all())
        named = families.faces_in(family)
        self.faces = {each.pk: named[each.holder.pk] for each in self.members}
        self.today = clock.today()
        self.monday = standings.monday_of(self.today)
        self.last_finished = standings.first_open_monday() - ONE_WEEK
        self.first = date.fromisocalendar(self.last_finished.isocalendar().year, 1, 1)
        shared = SharedResult.objects.filter(place__family=family, day__gte=self.first)
        self.days = standings.counted_margins(shared)

    def contest(self) -> Standings:
        this_week = {day: each for day, each in self.days.items() if day >= self.monday}
        week = standings.weeks_of(this_week).get(self.monday, Week(self.monday, {}))
        placings, runners = ranking(self.members, self.today), self._runners(week)
        played = {each.face.id for each in placings}
        lines = self._finished_weeks()
        won = [each for each in lines if each.won]
        is_settled = self.last_finished + ONE_WEEK == self.monday
        return Standings(
            today=placings,
            awaited=[face for face in self.faces.values() if face.id not in played],
            week=runners,
            longest=max(runners[0].total, 2 * len(runners)),
            crown=self._crown(won) if won else None,
            crowned_at=None if is_settled else clock.closing_hour(self.today - clock.ONE_DAY),
            last_week=self._table([each for each in lines if each.monday == self.last_finished]),
            last_week_number=self.last_finished.isocalendar().week,
            years=self._years(won),
        )

    def _finished_weeks(self) -> list[WeekResult]:
        """Every week's winners, and all the lines of the last."""
        # These are read first, so that a week which is stored meanwhile is not missed.
        unstored = standings.unstored_weeks(self.family.pk, self.last_finished + ONE_WEEK)
        wanted = Q(won=True, monday__lt=self.last_finished) | Q(monday=self.last_finished)
        stored = WeekResult.objects.filter(wanted, place__family=self.family)
        return list({(each.monday, each.place_id): each for each in [*unstored, *stored]}.values())

    def _table(self, lines: list[WeekResult]) -> Table:
        """Someone who has left keeps their line, but not their name."""
        nobody = Face(0, FORMER, "", is_named=False, has_account=False)
        faces = with_distinct_names(
            {each.place_id: self.faces.get(each.place_id, nobody) for each in lines}
        )
        ranked = sorted(lines, key=lambda each: (-each.points, each.place_id))
        return [(faces[each.place_id], each.points) for each in ranked]

    def _years(self, won: list[WeekResult]) -> list[tuple[int, Table]]:
        wins: dict[int, Counter[Face]] = defaultdict(Counter)
        for line in sorted(won, key=lambda each: (each.monday, each.place_id)):
            if face := self.faces.get(line.place_id):
                wins[line.monday.isocalendar().year][face] += 1
        return [(year, wins[year].most_common()) for year in sorted(wins, reverse=True)]

    def _runners(self, week: Week) -> list[WeekRow]:
        dates, leaders = clock.week_of(week.monday), week.leaders()

        def runner(place: int) -> WeekRow:
            points, best = week.points.get(place, [0] * 7), week.best_days(place)
            cells = [_cell(points[n], n in best, day > self.today) for n, day in enumerate(dates)]
            counted = [points[n] for n in sorted(best)]
            return WeekRow(self.faces[place], counted, cells, sum(counted), place in leaders)

        return sorted(map(runner, self.faces), key=lambda each: -each.total)

    def _crown(self, won: list[WeekResult]) -> Crown:
        monday = max(each.monday for each in won)
        winners, week = (
            self._table([each for each in won if each.monday == monday]),
            monday.isocalendar(),
        )
        return Crown(
            [face for face, _ in winners],
            winners[0][1],
            week.week,
            monday == self.monday - ONE_WEEK,
            week.year if week.year < self.today.isocalendar().year else None,
        )

    def rivals_of(self, player: Player) -> list[HeadToHead]:
        own = next(each.pk for each in self.members if each.player == player)
        days = standings.records_of(own, self.days.values())
        matches = standings.records_of(own, self._matches_of(own).values())
        return [
            HeadToHead(face, days.get(other, WinsAndLosses()), matches.get(other, WinsAndLosses()))
            for other, face in self.faces.items()
            if other != own
        ]

    def _matches_of(self, own: int) -> Mapping[int, Margins]:
        """The members' scores by game, where someone who has had this place sat."""
        place_of = places.places_by_player(self.family)
        sat = Seat.objects.filter(player__in=[each for each in place_of if place_of[each] == own])
        games = Game.objects.together().filter(
            pk__in=sat.values("game"), status=Game.Status.FINISHED
        )
        recent = games.filter(ended_at__gte=clock.ends(self.first - clock.ONE_DAY))
        scores: dict[int, dict[int, int]] = defaultdict(dict)
        seats = Seat.objects.filter(game__in=recent).values_list("game", "player", "score")
        for game, player, score in seats:
            if player in place_of:
                # A person's later seat is their visitor's.
                scores[game].setdefault(place_of[player], score or 0)
        return scores
