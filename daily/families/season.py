"""A family's members are ranked here by day and by week, and compared head to head."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from daily import clock
from daily.attempts import AttemptSummary
from daily.medals import BY_CODE
from games.models import Family, Game, Membership, Player, Seat, SharedResult, WeekResult
from games.models.prepared import prepared, prepared_rows
from games.people import families, places
from games.people.players import (
    DAILY_COMPUTER_NAMES,
    Face,
    faces_of,
    visible_places,
    with_distinct_names,
)
from games.words.names import FORMER

from . import standings
from .standings import ONE_WEEK, Margins, Week, WinsAndLosses

_Ranking = list[tuple[Face, int]]  # the highest number first
_PODIUM = 3
Row = TypeVar("Row")


class DayRank(NamedTuple):
    face: Face
    outcome: AttemptSummary
    rank: int | None  # shared by equal results; None for one that does not count


@prepared_rows
def _results_on(viewer: Player, day: date) -> QuerySet[SharedResult, Any]:
    shared = SharedResult.objects.filter(place__in=visible_places(viewer), day=day).order_by("-pk")
    on_attempt = ("seat__attempt__late", "seat__attempt__medal", "seat__attempt__shows_moves")
    return shared.values_list("place", "seat__game", "seat__margin", "seat__aided", *on_attempt)


def day_ranking(viewer: Player, places: Sequence[Membership], day: date) -> list[DayRank]:
    """Rank each place's holder once, the best first and last those whose result does not count."""
    faces = faces_of((place.holder for place in places), DAILY_COMPUTER_NAMES)
    holders = {place.pk: place.holder.pk for place in places}
    outcomes = {
        faces[holders[place]]: AttemptSummary(
            game, Game.Status.FINISHED, margin, aided, late, BY_CODE.get(medal), shows_moves
        )
        for place, game, margin, aided, late, medal, shows_moves in _results_on(viewer, day)
        if place in holders
    }
    rows = list(outcomes.items())
    counted = [each.margin or 0 for _, each in rows if not (each.aided or each.late)]

    def rank(outcome: AttemptSummary) -> int | None:
        ahead = sum(other > (outcome.margin or 0) for other in counted)
        return None if outcome.aided or outcome.late else 1 + ahead

    rows.sort(key=lambda row: (row[1].aided or row[1].late, -(row[1].margin or 0), row[0].id))
    return [DayRank(face, outcome, rank(outcome)) for face, outcome in rows]


class WeekRow(NamedTuple):
    """This holds one member's points in the week in progress."""

    face: Face
    counted: list[int]  # the points of the days that count
    cells: list[str]  # for each of the seven days
    total: int
    leads: bool


class MemberToday(NamedTuple):
    face: Face
    result: DayRank | None
    is_crowned: bool


class Glance(NamedTuple):
    """This is a family at a glance, as templates/families/parts.html#faces shows it."""

    id: int
    name: str
    members: list[MemberToday]
    winners: list[Face]  # of last week
    points: int  # that each of them had
    is_own_win: bool


def _points_cell(points: int, counts: bool, is_future: bool) -> str:
    if points:
        return str(points) if counts else f"({points})"
    return "" if is_future else "–"


def fold(
    rows: list[Row], stays: Callable[[Row], bool], most: int = 6
) -> tuple[list[Row], list[Row]]:
    """Split a ranking of more than `most` into its podium with those that stay, and the rest."""
    rest = [each for each in rows[_PODIUM:] if len(rows) > most and not stays(each)]
    return [each for each in rows if each not in rest], rest


class Season:
    """A season is a family's finished weeks and the week in progress, keyed by membership id."""

    def __init__(self, family: Family) -> None:
        self.family, self.members = family, family.places
        named = families.faces_in(family)
        self.faces = {each.pk: named[each.holder.pk] for each in self.members}
        self.today = clock.today()
        self.monday = standings.monday_of(self.today)
        self.last_finished = standings.first_open_monday() - ONE_WEEK
        self.first_day = date.fromisocalendar(self.last_finished.isocalendar().year, 1, 1)

    @cached_property
    def days(self) -> dict[date, dict[int, int]]:
        return standings.margins_since(self.family.pk, self.first_day)

    @cached_property
    def _finished_weeks(self) -> list[WeekResult]:
        """Return every week's winners, and all the results of the last finished week."""
        # Unstored weeks are read first, so that a week which is stored meanwhile is not missed.
        unstored = standings.unstored_weeks(self.family.pk, self.last_finished + ONE_WEEK)
        stored = _stored_weeks(self.family, self.last_finished)
        return list({(each.monday, each.place_id): each for each in [*unstored, *stored]}.values())

    def glance(self, player: Player) -> Glance:
        """Return who has played today, the best first, and who wears last week's crown."""
        last_monday = self.monday - ONE_WEEK
        won = [each for each in self._finished_weeks if each.won and each.monday == last_monday]
        winners = [face for face, _ in self._ranking(won)]
        crowned = {face.id for face in winners}
        results = {row.face.id: row for row in day_ranking(player, self.members, self.today)}
        faces = {face.id: face for face in self.faces.values()}
        members = [
            MemberToday(faces[each], results.get(each), each in crowned)
            for each in dict.fromkeys([*results, *faces])
        ]
        points, family = won[0].points if won else 0, self.family
        return Glance(family.pk, family.name, members, winners, points, player.pk in crowned)

    def context(self, player: Player) -> dict[str, Any]:
        """Return this week's points and the earlier winners, for the template."""
        this_week = {day: each for day, each in self.days.items() if day >= self.monday}
        rows = self._week_rows(
            standings.weeks_of(this_week).get(self.monday, Week(self.monday, {}))
        )
        scorers = [each for each in rows if each.total]
        race, rest_of_race = fold(scorers, lambda each: each.leads or each.face.id == player.pk)
        is_settled = self.last_finished + ONE_WEEK == self.monday
        return {
            "today": self.today,
            "weekdays": clock.week_of(self.today),
            "week_rows": scorers,
            "race": race,
            "rest_of_race": rest_of_race,
            # The scale may exceed the leader's total, so that Monday's bars are short.
            "longest_bar": max(rows[0].total, 2 * len(rows)),
            "sunday_closes": None if is_settled else clock.closing_hour(self.today - clock.ONE_DAY),
            "wins_by_year": self._wins_by_year([each for each in self._finished_weeks if each.won]),
        }

    def last_week(self) -> tuple[_Ranking, list[Face]]:
        """Return the latest finished week's table, and its winners."""
        results = [each for each in self._finished_weeks if each.monday == self.last_finished]
        table = self._ranking(results)
        return table, [face for face, _ in table[: sum(each.won for each in results)]]

    def _ranking(self, results: list[WeekResult]) -> _Ranking:
        """Rank a week's results. Someone who has left keeps their points, but not their name."""
        nobody = Face(0, FORMER, "", is_named=False, has_account=False)
        faces = with_distinct_names(
            {each.place_id: self.faces.get(each.place_id, nobody) for each in results}
        )
        ranked = sorted(results, key=lambda each: (-each.points, each.place_id))
        return [(faces[each.place_id], each.points) for each in ranked]

    def _wins_by_year(self, won: list[WeekResult]) -> list[tuple[int, _Ranking]]:
        """Rank the members by the weeks that they won in each year, the latest year first."""
        wins: dict[int, Counter[Face]] = defaultdict(Counter)
        for result in sorted(won, key=lambda each: (each.monday, each.place_id)):
            if face := self.faces.get(result.place_id):
                wins[result.monday.isocalendar().year][face] += 1
        return [(year, wins[year].most_common()) for year in sorted(wins, reverse=True)]

    def _week_rows(self, week: Week) -> list[WeekRow]:
        dates, leaders = clock.week_of(week.monday), week.leaders()

        def row(place: int) -> WeekRow:
            points, best = week.points.get(place, [0] * 7), week.best_days(place)
            cells = [
                _points_cell(points[n], n in best, day > self.today) for n, day in enumerate(dates)
            ]
            counted = [points[n] for n in sorted(best)]
            return WeekRow(self.faces[place], counted, cells, sum(counted), place in leaders)

        return sorted(map(row, self.faces), key=lambda each: -each.total)

    def head_to_head(self, player: Player) -> list[tuple[Face, WinsAndLosses, WinsAndLosses]]:
        """List each other member with the player's record against them in days and in matches."""
        own = next(each.pk for each in self.members if each.player == player)
        days = standings.wins_and_losses(own, self.days.values())
        matches = standings.wins_and_losses(own, self._matches_of(own).values())
        return [
            (face, days.get(other, WinsAndLosses()), matches.get(other, WinsAndLosses()))
            for other, face in self.faces.items()
            if other != own
        ]

    def _matches_of(self, own: int) -> Mapping[int, Margins]:
        """Return the members' scores in each match that a holder of this place has played."""
        place_of = places.places_by_player(self.family)
        since = clock.ends(self.first_day - clock.ONE_DAY)
        scores: dict[int, dict[int, int]] = defaultdict(dict)
        for holder in [each for each in place_of if place_of[each] == own]:
            for game, player, score in _scores_together(holder, since):
                if player in place_of:
                    # If a person holds two seats, the later one is a visitor's on their device.
                    scores[game].setdefault(place_of[player], score or 0)
        return scores


@prepared()
def _stored_weeks(family: Family, last_finished: date) -> QuerySet[WeekResult]:
    wanted = Q(won=True, monday__lt=last_finished) | Q(monday=last_finished)
    return WeekResult.objects.filter(wanted, place__family=family)


@prepared_rows
def _scores_together(player_id: int, since: datetime) -> QuerySet[Seat, Any]:
    games = Game.objects.filter(seats__player=player_id).together()
    recent = games.filter(status=Game.Status.FINISHED, ended_at__gte=since)
    return Seat.objects.filter(game__in=recent).values_list("game", "player", "score")
