"""The one writer: every change to a round in play.

It works the new state out first, the computers' replies included, and then saves it by
compare-and-set on the game's version. So no lock is held while a bot thinks, and of two
simultaneous actions exactly one lands.
"""

from contextlib import nullcontext
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.dispatch import Signal
from django.utils import timezone

from games.bots import choose_move, ekspert
from games.engine import DRAW, IllegalMove, Move, Placement, Round
from games.engine.scoring import ends_match
from games.models import FinishedRound, Game, Seat, SeatRound
from games.words.notices import Notice

from . import computers
from .actions import Command, Play
from .refusals import Refused
from .starting import fresh_deal

# Sent with `game`, inside the transaction that saves its last move.
game_finished = Signal()


def perform(seat: Seat, current: Round, action: Command | Play, version: int) -> Round:
    """Act for a seat on the position that `version` names, or raise Refused."""
    game = seat.game
    if version != game.version:
        raise Refused(Notice.STALE)
    if game.status != Game.Status.PLAYING:
        raise Refused(Notice.GAME_OVER)
    if action is Command.NEXT_ROUND:
        return _next_round(game, current)
    if current.end:
        raise Refused(Notice.ROUND_OVER)
    match action:
        case Play(move):
            return _play(seat, current, move)
        case Command.UNDO:
            return _undo(seat, current)
        case Command.TIP:
            return _give_tip(seat, current)


def _play(seat: Seat, current: Round, move: Move) -> Round:
    game = seat.game
    try:
        current.play(move)
    except IllegalMove:
        raise Refused(_objection(current, move)) from None
    computers.play_up_to_a_person(game, current, game.round_number)
    save_round(game, current)
    return current


def _undo(seat: Seat, current: Round) -> Round:
    own = [index for index, event in enumerate(current.events) if event.seat == seat.index]
    if not own:
        raise Refused(Notice.NOTHING_TO_UNDO)
    earlier = current.after(own[-1])
    with transaction.atomic():
        save_round(seat.game, earlier)
        update(seat, aided=True)
    return earlier


def _give_tip(seat: Seat, current: Round) -> Round:
    game = seat.game
    if not seat.tip:
        tip = choose_move(ekspert.advise, current, computers.seed(game, game.round_number))
        with transaction.atomic():
            save(game)
            update(seat, tip=str(tip), aided=True)
    return current


def _next_round(game: Game, current: Round) -> Round:
    if not current.end:
        raise Refused(Notice.ROUND_NOT_OVER)
    number, carried = game.round_number + 1, current.totals
    following = Round(fresh_deal(len(game.seating)), carried=carried, target=game.target)
    computers.play_up_to_a_person(game, following, number)
    save_round(game, following, round_number=number, carried=carried, deal=str(following.deal))
    return following


def _objection(current: Round, move: Move) -> Notice:
    if isinstance(move, Placement):
        return Notice.ILLEGAL_PLACEMENT
    forced = current.forced_action()
    if forced is None:
        return Notice.MUST_PLACE
    return Notice.MUST_DRAW if forced is DRAW else Notice.MUST_PASS


def save_round(game: Game, current: Round, **changes: Any) -> None:
    now = timezone.now()
    changes.update(
        moves=current.spelled(), turn=None if current.end else current.turn, moved_at=now
    )
    finished = current.end and ends_match(current.totals, game.target)
    if finished:
        changes.update(status=Game.Status.FINISHED, ended_at=now)
    advised = [seat for seat in game.seating if seat.tip]
    # Most moves are one statement, which needs no transaction.
    with transaction.atomic() if current.end or advised else nullcontext():
        save(game, **changes)
        for seat in advised:
            update(seat, tip="")
        if current.end:
            _keep_round(game, current)
        if finished:
            _keep_results(game, current.totals)
            game_finished.send(Game, game=game)


def _keep_round(game: Game, current: Round) -> None:
    kept = FinishedRound.objects.create(
        game=game, number=game.round_number, carried=game.carried, deal=game.deal, moves=game.moves
    )
    SeatRound.objects.bulk_create(
        _figures(seat, kept, current) for seat in game.seating if seat.player_id
    )


def _figures(seat: Seat, kept: FinishedRound, current: Round) -> SeatRound:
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
    for seat in game.seating:
        others = totals[:]
        score = others.pop(seat.index)
        update(seat, score=score, margin=score - max(others))


def save(game: Game, **changes: Any) -> None:
    """The compare-and-set. In a transaction it goes first, and so locks the game."""
    changes["version"] = game.version + 1
    if not Game.objects.filter(pk=game.pk, version=game.version).update(**changes):
        raise Refused(Notice.STALE)
    for field, value in changes.items():
        setattr(game, field, value)


def update(row: Model, **changes: Any) -> None:
    for field, value in changes.items():
        setattr(row, field, value)
    row.save(update_fields=changes)
