"""Every change to a game is saved here, by compare-and-set on its version, so one of two lands."""

from collections.abc import Callable, Collection
from contextlib import nullcontext, suppress
from datetime import datetime
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from games.engine import Round
from games.engine.scoring import ends_match
from games.models import FinishedRound, Game, Player, Seat, SeatRound
from games.models.queries import compare_and_set, load_game
from games.words.notices import Notice, Refused
from games.words.tablemates import PHRASES

from .modes import hooks_of

_TRIES = 8
Returned = TypeVar("Returned")
PHRASES_A_ROUND = 12


class Stale(Refused):
    """The game changed after it was read."""

    def __init__(self) -> None:
        super().__init__(Notice.STALE)


def save(game: Game, **changes: Any) -> None:
    """The compare-and-set. In a transaction it goes first, and so locks the game."""
    changes["version"] = game.version + 1
    if not compare_and_set(game, changes):
        raise Stale
    for field, value in changes.items():
        setattr(game, field, value)


def count_chatter(game: Game) -> None:
    """There is news for open pages, but no move is made stale by it."""
    as_read = Game.objects.filter(pk=game.pk, version=game.version)
    if not as_read.update(chatter=F("chatter") + 1):
        raise Stale


@transaction.atomic
def save_new(game: Game) -> None:
    game.save()
    Seat.objects.bulk_create(game.seat_list)


@transaction.atomic
def save_each(games: QuerySet[Game], **changes: Any) -> int:
    """Whatever has just happened to them. A change that is in flight must then start again."""
    locked = games.select_for_update().order_by("pk")
    for game in locked:
        save(game, **changes)
    return len(locked)


def give_up(games: QuerySet[Game], **changes: Any) -> int:
    playing = games.filter(status=Game.Status.PLAYING)
    changes.update(status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    return save_each(playing, **changes)


def retry_if_stale(game_id: int, change: Callable[[Game], Returned]) -> Returned:
    """For a change that holds whatever else has just happened: read again until it lands."""
    for _ in range(_TRIES):
        game = load_game(game_id)
        if game is None:
            raise Refused(Notice.GAME_OVER)
        with suppress(Stale):
            return change(game)
    raise Stale


def save_round(game: Game, current: Round, **changes: Any) -> None:
    now = timezone.now()
    changes.update(
        moves=current.spelled(), turn=None if current.end else current.turn, moved_at=now
    )
    finished = current.end and ends_match(current.totals, game.target)
    if finished:
        changes.update(status=Game.Status.FINISHED, ended_at=now)
    advised = [seat for seat in game.seat_list if seat.tip]
    # Most moves are one statement, which needs no transaction.
    with transaction.atomic() if current.end or advised else nullcontext():
        save(game, **changes)
        for seat in advised:
            update(seat, tip="")
        if current.end:
            _keep_round(game, current)
        if finished:
            _keep_results(game, current.totals)


def _keep_round(game: Game, current: Round) -> None:
    kept = FinishedRound.objects.create(
        game=game, number=game.round_number, carried=game.carried, deal=game.deal, moves=game.moves
    )
    rows = [seat_round(seat, kept, current) for seat in game.people]
    own = {row.seat.player_id: row for row in reversed(rows)} if game.is_counted else {}
    for player, row in own.items():  # graded unasked, for one who uses reviews
        row.is_queued = SeatRound.objects.filter(seat__player=player, graded__gt=0).exists()
    SeatRound.objects.bulk_create(rows)


def seat_round(seat: Seat, kept: FinishedRound, current: Round) -> SeatRound:
    own = [event for event in current.events if event.seat == seat.index]
    return SeatRound(
        seat=seat,
        round=kept,
        score=current.scores[seat.index],
        best_move=max([0, *(event.points for event in own)]),
        hexagons=sum(event.bonus.hexagons for event in own),
        bridges=sum(event.bonus.bridge for event in own),
    )


def _keep_results(game: Game, totals: list[int]) -> None:
    for seat in game.seat_list:
        others = totals[:]
        score = others.pop(seat.index)
        update(seat, score=score, margin=score - max(others))
    if organiser := hooks_of(game):
        organiser.record_result(game.people[0])


def update(row: Model, **changes: Any) -> None:
    for field, value in changes.items():
        setattr(row, field, value)
    row._meta.base_manager.filter(pk=row.pk).update(**changes)


def mark_aided(seat: Seat, when: datetime | None = None) -> None:
    if not seat.aided:
        update(seat, aided=True, aided_at=when or timezone.now())


def lock_games_of(player_ids: Collection[int]) -> None:
    """Always in one order, so that two who lock the same games cannot wait for each other."""
    if not connection.features.has_select_for_update:
        return  # the transaction holds the whole database
    seats = Seat.objects.filter(player__in=player_ids)
    games = Game.objects.filter(pk__in=seats.values("game")).order_by("pk")
    list(games.select_for_update().values_list("pk"))


def move_seats(guest: Player, owner: Player) -> None:
    """In a transaction, as two players become one."""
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
    count_chatter(game)  # first, as it locks the game, so that phrases are counted in turn
    own = game.notes.filter(round_number=game.round_number, seat=seat.index, kind__in=PHRASES)
    if own.count() >= PHRASES_A_ROUND:
        raise Refused(Notice.ENOUGH_SAID)
    add_note(seat, phrase)
