"""The games that Statistik lists, as plain values."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from games.bots import LEVELS
from games.models import DamagedGame, Game, Player, Seat
from games.models.game import FAMILY_MODES
from games.models.variant import USUAL
from games.tables.sitting import Sitting
from games.words import narration
from games.words.company import company
from games.words.terms import counted, number
from games.words.variants import contest, variant_name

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
    variant: str  # empty for the usual match
    outcome: str
    aided: bool
    rounds: list[int]  # the finished ones' numbers


def counted_seats(player: Player) -> QuerySet[Seat]:
    """Practice counts for nothing, and a shared device's games are no one person's."""
    return player.seats.exclude(attempt__practice=True).exclude(is_shared())


def is_shared() -> Q:
    twins = Seat.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
    return Q(Exists(twins.exclude(pk=OuterRef("pk"))), game__mode__in=FAMILY_MODES)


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
    games = Game.objects.filter(pk__in=player.seats.values("game")).exclude(mode=Game.Mode.SET)
    begun = games.exclude(status__in=[Game.Status.OPEN, Game.Status.WITHDRAWN]).order_by("-pk")
    sittings = [
        Sitting(game, player) for game in begun.prefetch_related("seats", "rounds")[:LISTED]
    ]
    return [
        ListedMatch(
            sitting.game.pk,
            sitting.game.status,
            sitting.game.started_at,
            _opposition(sitting),
            _variant(sitting.game),
            _outcome(sitting),
            sitting.seat.aided and not sitting.is_shared,
            [finished.number for finished in sitting.game.rounds.all()],
        )
        for sitting in sittings
    ]


def _opposition(sitting: Sitting) -> str:
    if sitting.game.is_family:
        return company(sitting.viewer)
    others = [seat for seat in sitting.game.seating if seat is not sitting.seat]
    if not others or others[-1].level not in LEVELS:
        return ""
    return (
        f"{counted(len(others), 'modstander', 'modstandere')} på {LEVELS[others[-1].level].label}"
    )


def _variant(game: Game) -> str:
    try:
        return "" if game.variant == USUAL else variant_name(*game.variant)
    except DamagedGame:
        return ""


def _outcome(sitting: Sitting) -> str:
    game, seat = sitting.game, sitting.seat
    if game.status != Game.Status.FINISHED:
        return "I gang" if game.status == Game.Status.PLAYING else "Opgivet"
    if sitting.is_shared:
        totals = [each.score or 0 for each in game.seating]
        return narration.verdict(totals, contest(game.target), sitting.viewer)
    verdict = "Uafgjort" if seat.margin == 0 else "Vundet" if (seat.margin or 0) > 0 else "Tabt"
    return f"{verdict}: {number(seat.score or 0)} point"
