"""A finished week is crowned with its table, its biggest move, and a text to share."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from daily import clock
from games.models import Family, Membership, Player, SharedResult
from games.models.prepared import prepared_rows
from games.people.players import Face
from games.words.terms import listed, weekday

from .boards import best_move, boards_on
from .season import Season, fold
from .standings import ONE_WEEK


class Row(NamedTuple):
    rank: int
    face: Face
    points: int


class BiggestMove(NamedTuple):
    text: str
    mosaic: SafeString


class Crowning(NamedTuple):
    week: int
    is_today: bool  # It is the Monday after.
    title: str
    rows: list[Row]
    more_rows: list[Row]
    biggest_move: BiggestMove | None
    share_text: str

    @property
    def names(self) -> list[str]:
        return [each.face.name for each in self.rows]


def of_last_week(season: Season, reader: Player, origin: str) -> Crowning | None:
    table, winners = season.last_week()
    if not table:
        return None
    rows = [
        Row(1 + sum(other > points for _, other in table), face, points) for face, points in table
    ]
    shown, more = fold(rows, lambda each: each.rank == 1 or each.face.id == reader.pk)
    week, move = season.last_finished.isocalendar().week, _biggest_move(season, reader)
    title = f"{listed([each.name for each in winners])} vandt uge {week}!" if winners else ""
    lines = [
        f"👑 {title}",
        *(f"{each.rank}. {each.face.name}: {each.points} point" for each in rows),
        *([f"Ugens største træk: {move.text}"] if move else []),
        f"Trekantdomino: {origin}{reverse('daily:today')}",
    ]
    return Crowning(
        week,
        bool(winners) and season.today == season.last_finished + ONE_WEEK,
        title,
        shown,
        more,
        move,
        "\n".join(lines) if winners else "",
    )


@prepared_rows
def _best_moves(family: Family, monday: date, sunday: date) -> QuerySet[SharedResult, Any]:
    results = SharedResult.objects.filter(
        place__in=Membership.objects.filter(family=family),
        day__gte=monday,
        day__lte=sunday,
        seat__aided=False,
        seat__attempt__late=False,
        seat__attempt__shows_moves=True,
        seat__rounds__best_move__gt=0,
    )
    rows = results.order_by("-seat__rounds__best_move", "day")
    return rows.values_list("day", "seat__rounds__best_move", "place")


def _biggest_move(season: Season, reader: Player) -> BiggestMove | None:
    """Name the week's best move. Only the rounds whose stored figures point to it are replayed."""
    week = clock.week_of(season.last_finished)
    found = _best_moves(season.family, week[0], week[-1])
    if not found:
        return None
    day, most, _ = found[0]
    makers = {place for on, points, place in found if (on, points) == (day, most)}
    boards = boards_on(reader, day, [each for each in season.members if each.pk in makers])
    if not (move := best_move(boards)):
        return None
    board = next(each for each in boards if each.face.id == move.player_id)
    return BiggestMove(f"{move.text} {weekday(day)}.", board.mosaic())
