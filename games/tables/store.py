"""Every change to a game is saved here by compare-and-set on its version, so only one lands."""

from collections.abc import Callable, Collection
from contextlib import nullcontext, suppress
from datetime import datetime
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from games.engine import Round
from games.engine.scoring import ends_match, lead_of
from games.models import FinishedRound, Game, Player, Seat, SeatRound
from games.models.prepared import prepared_rows
from games.models.queries import compare_and_set, load_game
from games.words.notices import Notice, Refused
from games.words.tablemates import PHRASES

from .modes import hooks_of

PHRASES_A_ROUND = 12
_TRIES = 8
Returned = TypeVar("Returned")


class Stale(Refused):
    """The game changed after it was read."""

    def __init__(self) -> None:
        super().__init__(Notice.STALE)


def save(game: Game, **changes: Any) -> None:
    """Save the changes, or raise Stale. Call it first in a transaction, since it locks the game."""
    changes["version"] = game.version + 1
    if not compare_and_set(game, changes, version=game.version):
        raise Stale
    for field, value in changes.items():
        setattr(game, field, value)


@transaction.atomic(savepoint=False)
def save_new(game: Game) -> None:
    game.save()
    Seat.objects.bulk_create(game.seat_list)


@transaction.atomic
def save_each(games: QuerySet[Game], **changes: Any) -> int:
    """Lock and change the games whatever their versions, so that changes in flight go stale."""
    locked = games.select_for_update().order_by("pk")
    for game in locked:
        save(game, **changes)
    return len(locked)


def give_up(games: QuerySet[Game], **changes: Any) -> int:
    playing = games.filter(status=Game.Status.PLAYING)
    changes.update(status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    return save_each(playing, **changes)


def retry_if_stale(game_id: int, change: Callable[[Game], Returned]) -> Returned:
    """Read the game and apply the change, again and again until the change is not stale."""
    for _ in range(_TRIES):
        game = load_game(game_id)
        if game is None:
            raise Refused(Notice.GAME_OVER)
        with suppress(Stale):
            return change(game)
    raise Stale


def update(row: Model, **changes: Any) -> None:
    """Set these fields on any row, both in memory and in the database."""
    for field, value in changes.items():
        setattr(row, field, value)
    if changes:
        compare_and_set(row, changes)


def save_round(game: Game, current: Round, **changes: Any) -> None:
    """Save the round's moves, and its results if it has ended."""
    now = timezone.now()
    changes.update(
        moves=current.spelled(), turn=None if current.end else current.turn, moved_at=now
    )
    is_final = current.end and ends_match(current.totals, game.target)
    if is_final:
        changes.update(status=Game.Status.FINISHED, ended_at=now)
    with_tips = [seat for seat in game.seat_list if seat.tip]
    # Most moves are one statement, which needs no transaction.
    with transaction.atomic() if current.end or with_tips else nullcontext():
        save(game, **changes)
        for seat in with_tips:
            update(seat, tip="")
        if current.end:
            _save_finished_round(game, current)
        if is_final:
            _save_results(game, current.totals)


def _save_finished_round(game: Game, current: Round) -> None:
    finished = FinishedRound.objects.create(
        game=game, number=game.round_number, carried=game.carried, deal=game.deal, moves=game.moves
    )
    rows = [seat_round(seat, finished, current) for seat in game.people]
    own = {row.seat.player_id: row for row in reversed(rows)} if game.is_counted else {}
    for player, row in own.items():  # Someone who uses reviews gets theirs graded unasked.
        row.is_queued = bool(_a_graded_round(player))
    SeatRound.objects.bulk_create(rows)


@prepared_rows
def _a_graded_round(player_id: int | None) -> QuerySet[SeatRound, Any]:
    return SeatRound.objects.filter(seat__player=player_id, graded__gt=0).values_list("pk")[:1]


def seat_round(seat: Seat, finished: FinishedRound, current: Round) -> SeatRound:
    """Build a seat's figures for a finished round, without saving them."""
    own = [event for event in current.events if event.seat == seat.index]
    return SeatRound(
        seat=seat,
        round=finished,
        score=current.scores[seat.index],
        best_move=max([0, *(event.points for event in own)]),
        hexagons=sum(event.bonus.hexagons for event in own),
        bridges=sum(event.bonus.bridge for event in own),
    )


def _save_results(game: Game, totals: list[int]) -> None:
    for seat in game.seat_list:
        update(seat, score=totals[seat.index], margin=lead_of(totals, seat.index))
    if hooks := hooks_of(game):
        hooks.record_result(game.people[0])


def mark_aided(seat: Seat, when: datetime | None = None) -> None:
    if not seat.aided:
        update(seat, aided=True, aided_at=when or timezone.now())


def lock_games_of(player_ids: Collection[int]) -> None:
    """Lock the players' games, always in one order so that two callers cannot deadlock."""
    if not connection.features.has_select_for_update:
        return  # SQLite's transaction holds the whole database.
    seats = Seat.objects.filter(player__in=player_ids)
    games = Game.objects.filter(pk__in=seats.values("game")).order_by("pk")
    list(games.select_for_update().values_list("pk"))


def move_seats(guest: Player, owner: Player) -> None:
    """Give the guest's seats to the owner, inside the transaction that merges the two."""
    lock_games_of([guest.pk])
    save_each(Game.objects.of(guest).together())
    guest.seats.update(player=owner)


def add_note(seat: Seat, kind: str) -> None:
    game = seat.game
    after = len(game.moves.split())
    game.notes.create(round_number=game.round_number, after=after, seat=seat.index, kind=kind)


@transaction.atomic
def add_phrase(seat: Seat, phrase: str) -> None:
    game = seat.game
    if not game.is_together or not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    _count_chatter(game)  # This locks the game, so that phrases are counted one at a time.
    own = game.notes.filter(round_number=game.round_number, seat=seat.index, kind__in=PHRASES)
    if own.count() >= PHRASES_A_ROUND:
        raise Refused(Notice.ENOUGH_SAID)
    add_note(seat, phrase)


def _count_chatter(game: Game) -> None:
    """Give open pages news to fetch, without making anyone's move stale."""
    as_read = Game.objects.filter(pk=game.pk, version=game.version)
    if not as_read.update(chatter=F("chatter") + 1):
        raise Stale
