"""A finished week is crowned with its table, its biggest move, and a text to share."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.safestring import SafeString

from daily import attempts, clock
from games.display.mosaic import mosaic
from games.models import Player, SharedResult
from games.people.players import Face
from games.words import narration
from games.words.terms import listed

from .season import Season

_SHORT_TABLE, _PODIUM = 6, 3  # A longer table shows only its podium and the reader.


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
    more = [each for each in rows[_PODIUM:] if each.face.id != reader.pk]
    more = more if len(rows) > _SHORT_TABLE else []
    week, move = season.last_finished.isocalendar().week, _biggest_move(season)
    title = f"{listed([each.name for each in winners])} vandt uge {week}!" if winners else ""
    lines = [
        f"👑 {title}",
        *(f"{each.rank}. {each.face.name}: {each.points} point" for each in rows),
        *([f"Ugens største træk: {move.text}"] if move else []),
        f"Trekantdomino: {origin}{reverse('daily:today')}",
    ]
    return Crowning(
        week,
        bool(winners) and season.today == season.last_finished + 7 * clock.ONE_DAY,
        title,
        [each for each in rows if each not in more],
        more,
        move,
        "\n".join(lines) if winners else "",
    )


def _biggest_move(season: Season) -> BiggestMove | None:
    """Find the week's highest-scoring move in a counted round. The first of equal ones wins."""
    results = SharedResult.objects.filter(
        place__in=season.faces,
        day__in=clock.week_of(season.last_finished),
        seat__aided=False,
        seat__attempt__late=False,
        seat__attempt__shows_moves=True,
        seat__rounds__best_move__gt=0,
    )
    best = results.select_related("seat__game").order_by("-seat__rounds__best_move", "pk").first()
    if not (best and (played := attempts.replay(best.seat.game))):
        return None
    move = max((each for each in played.events if each.seat == 0), key=lambda each: each.points)
    text = (
        f"{season.faces[best.place_id].name} {narration.feat(move)} {date_format(best.day, 'l')}."
    )
    return BiggestMove(text, SafeString(mosaic(played.events)))
