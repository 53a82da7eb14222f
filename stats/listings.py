"""The games and reviews that Statistik charts, as plain values."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from games.models import Game, Player, Seat, SeatRound

CHARTED = 20
CHARTED_REVIEWS = 40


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


def counted_seats(player: Player) -> QuerySet[Seat]:
    """Practice counts for nothing."""
    seats = player.own_seats().exclude(game__in=Game.objects.of(player).practice())
    return seats.exclude(attempt__practice=True)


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
