"""The games that Statistik lists, as plain values."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from games.bots import LEVELS
from games.models import Game, Player, Seat
from games.words.terms import counted

CHARTED = 20
LISTED = 10


class ChartedGame(NamedTuple):
    game_id: int
    ended_at: datetime | None
    day: date | None  # None for a match
    margin: int | None


class ListedMatch(NamedTuple):
    game_id: int
    status: str
    started_at: datetime
    opposition: str  # such as "2 modstandere på Svær"; empty if the seats are damaged
    score: int | None
    margin: int | None
    aided: bool
    rounds: list[int]  # the finished ones' numbers


def counted_seats(player: Player) -> QuerySet[Seat]:
    """Practice counts for nothing."""
    return player.seats.exclude(attempt__practice=True)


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


def recent_matches(player: Player) -> list[ListedMatch]:
    seats = with_opposition(player.seats.filter(attempt=None)).order_by("-game_id")
    return [
        ListedMatch(
            seat.game_id,
            seat.game.status,
            seat.game.started_at,
            _opposition(seat.opponents, seat.against),
            seat.score,
            seat.margin,
            seat.aided,
            [finished.number for finished in seat.game.rounds.all()],
        )
        for seat in seats.select_related("game").prefetch_related("game__rounds")[:LISTED]
    ]


def _opposition(opponents: int, level: str) -> str:
    if level not in LEVELS:
        return ""
    return f"{counted(opponents, 'modstander', 'modstandere')} på {LEVELS[level].label}"
