"""Statistik's figures are counted here, in a fixed number of queries however long the history."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, OuterRef, Q, QuerySet, Subquery
from django.utils.safestring import SafeString

from daily.streaks import streak_of
from games.bots import LEVELS
from games.display import charts
from games.models import Game, Player, Seat, SeatRound
from games.models.game import USUAL
from games.study.models import PuzzleResult
from games.study.retries import address_as_puzzle, not_yet_corrected
from games.study.reviews import LATEST_ROUNDS, WEAKNESSES, latest_mistakes, weakness_of

from .history import recent_matches
from .records import Group, counted_seats, record, round_groups, round_records, variant_records

CHARTED = 20
CHARTED_REVIEWS = 40
COMMONEST = 2


class ChartedGame(NamedTuple):
    game_id: int
    ended_at: datetime | None
    day: date | None  # None for a match
    margin: int | None


class ChartedReview(NamedTuple):
    game_id: int
    number: int
    started_at: datetime
    day: date | None
    accuracy: int | None


def with_opposition(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """Adds `opponents`, how many others sit there, and `against`, the last one's level."""
    others = Seat.objects.filter(game=OuterRef("game")).exclude(index=OuterRef("index"))
    return seats.annotate(
        opponents=Subquery(others.values("game").annotate(count=Count("pk")).values("count")),
        against=Subquery(others.order_by("-index").values("level")[:1]),
    )


def latest_results(player: Player) -> list[ChartedGame]:
    """The oldest first."""
    finished = counted_seats(player).filter(game__status=Game.Status.FINISHED)
    rows = finished.order_by("-game__ended_at").values_list(
        "game_id", "game__ended_at", "attempt__day", "margin"
    )
    return [ChartedGame(*row) for row in rows[:CHARTED]][::-1]


def latest_reviews(player: Player) -> list[ChartedReview]:
    """The oldest first."""
    graded = SeatRound.objects.filter(seat__in=counted_seats(player), accuracy__isnull=False)
    rows = graded.order_by("-round_id").values_list(
        "seat__game_id", "round__number", "seat__game__started_at", "seat__attempt__day", "accuracy"
    )
    return [ChartedReview(*row) for row in rows[:CHARTED_REVIEWS]][::-1]


@dataclass
class GameCount:
    """Finished games. `aided` and `aided_won` are among `played` and `won`."""

    played: int = 0
    won: int = 0
    aided: int = 0
    aided_won: int = 0
    abandoned: int = 0

    def add(self, group: Mapping[str, Any]) -> None:
        count, aided, won = group["count"], group["aided"], bool(group["won"])
        if group["status"] == Game.Status.ABANDONED:
            self.abandoned += count
        elif group["status"] == Game.Status.FINISHED:
            self.played += count
            self.won += count * won
            self.aided += count * aided
            self.aided_won += count * aided * won


def figures(player: Player) -> dict[str, Any] | None:
    """None for a player who has not started a game."""
    alike = with_opposition(player.own_seats()).values(
        "opponents",
        "against",
        "aided",
        practice=F("attempt__practice"),  # None for a match
        together=Q(game__in=Game.objects.of(player).together()),
        solo=Q(game__in=Game.objects.of(player).solo()),
        target=F("game__target"),
        house_rules=F("game__house_rules"),
        status=F("game__status"),
        won=Q(margin__gt=0),
    )
    rows = list(alike.annotate(count=Count("pk"), best=Max("score")))
    rows += _departures(player)
    if not rows:
        return None

    matches, daily, family = GameCount(), GameCount(), GameCount()
    by_setup: dict[tuple[str, int], GameCount] = defaultdict(GameCount)
    usual: list[Group] = []
    unusual: list[Group] = []
    for row in rows:
        if row["practice"] is False:
            daily.add(row)
            continue
        if not row["together"] and not (row["solo"] and row["against"] in LEVELS):
            continue
        matches.add(row)
        if _is_usual(row):
            usual.append(row)
            (family if row["together"] else by_setup[row["against"], row["opponents"]]).add(row)
        else:
            unusual.append(row)

    latest, rounds = latest_results(player), round_groups(player)
    return {
        "matches": matches,
        "daily": daily,
        "by_setup": [
            (f"{opponents} på {level.label}", tally)
            for name, level in LEVELS.items()
            for (played_level, opponents), tally in sorted(by_setup.items())
            if played_level == name and (tally.played or tally.abandoned)
        ]
        + [("Familie og venner", family)] * bool(family.played or family.abandoned),
        "best_match": record(usual, "best"),
        "rounds": round_records(rounds),
        "variants": variant_records(
            [row for row in unusual if row["status"] == Game.Status.FINISHED],
            [each for each in rounds if not _is_usual(each)],
        ),
        "streaks": streak_of(player),
        "latest": latest,
        "latest_daily": next((game for game in reversed(latest) if game.day), None),
        "chart": _chart(latest),
        **_accuracy(player),
        "recent_matches": recent_matches(player),
    }


def _departures(player: Player) -> list[dict[str, Any]]:
    """As groups of matches that were given up."""
    joined = player.departures.filter(had_joined=True)
    left = joined.values(target=F("game__target"), house_rules=F("game__house_rules"))
    given_up = {"status": Game.Status.ABANDONED, "together": True, "aided": False, "won": False}
    return [
        {"practice": None, "best": None, **given_up, **group}
        for group in left.annotate(count=Count("pk"))
    ]


def _is_usual(group: Group) -> bool:
    """The daily round counts as usual: it has figures of its own."""
    is_daily = group["practice"] is not None
    return is_daily or (group["target"] == USUAL.target and not group["house_rules"])


def _chart(games: list[ChartedGame]) -> SafeString | None:
    if not games:
        return None
    label = "Søjlediagram over dit forspring i de seneste spil. Tallene står i tabellen nedenfor."
    return SafeString(charts.margin_bars([game.margin or 0 for game in games], label))


def _accuracy(player: Player) -> dict[str, Any]:
    reviews = latest_reviews(player)
    if not reviews:
        return {}
    values = [each.accuracy or 0 for each in reviews]
    label = "Kurve over din præcision i de seneste runder. Tallene står i tabellen nedenfor."
    return {
        "reviews": reviews,
        "accuracy": round(fmean(values)),
        "accuracy_chart": SafeString(charts.trend(values, label)),
    }


class Habit(NamedTuple):
    label: str
    times: int
    address: str  # of the first own position to try again


def study_figures(player: Player) -> dict[str, Any]:
    by_kind: dict[str, list[tuple[SeatRound, int]]] = defaultdict(list)
    for stored, grade in latest_mistakes(player):
        by_kind[weakness_of(grade)].append((stored, grade.move_index))
    waiting = set(not_yet_corrected([each for found in by_kind.values() for each in found]))

    def habit(kind: str) -> Habit:
        first = min(by_kind[kind], key=lambda each: each not in waiting)
        address = f"{address_as_puzzle(*first)}?serie={kind}"
        return Habit(WEAKNESSES[kind].label, len(by_kind[kind]), address)

    commonest = sorted(by_kind, key=lambda kind: -len(by_kind[kind]))[:COMMONEST]
    return {
        "habits": [habit(kind) for kind in commonest],
        "rounds_looked_at": LATEST_ROUNDS,
        "puzzles": player.puzzles.filter(outcome__gte=PuzzleResult.Progress.SOLVED).count(),
    }
