"""The one writer: what a seat may do in a round, and what follows from it.

It works the new state out first, the computers' replies included, and only then saves it. So no
lock is held while a bot thinks.
"""

from django.db import transaction
from django.dispatch import Signal

from games.bots import choose_move, ekspert
from games.engine import DRAW, IllegalMove, Move, Placement, Round
from games.models import Game, Seat
from games.models.loading import load_game
from games.words.notes import Happening
from games.words.notices import Notice

from . import alerts, computers, remarks
from .actions import Command, Play
from .refusals import Refused, Stale
from .saving import save, save_round, update
from .starting import fresh_deal, opened

move_made = Signal()  # by a person; sent with the game's `mode` once it is saved


def perform(seat: Seat, current: Round, action: Command | Play, version: int) -> Round:
    """Act for a seat on the position that `version` names, or raise Refused."""
    game = seat.game
    if action is Command.NEXT_ROUND and seat.lingers and game.round_number > 1:
        return _catch_up(seat)
    if version != game.version:
        raise Stale
    if game.status != Game.Status.PLAYING:
        raise Refused(Notice.GAME_OVER)
    if action is Command.NEXT_ROUND:
        return _next_round(seat, current)
    if current.end:
        raise Refused(Notice.ROUND_OVER)
    if action is Command.UNDO:
        return _undo(seat, current)
    if current.turn != seat.index:
        raise Refused(Notice.NOT_YOUR_TURN)
    match action:
        case Play(move):
            return _play(seat, current, move)
        case Command.DRAW_ON:
            return _play(seat, current, DRAW, to_the_end=True)
        case Command.TIP:
            return _give_tip(seat, current)


def allows_undo(game: Game) -> bool:
    """Not where another person sees the moves, or has seen some of them."""
    return len(game.people) == 1 and not any(seat.stand_in for seat in game.seating)


def _play(seat: Seat, current: Round, move: Move, *, to_the_end: bool = False) -> Round:
    game = seat.game
    try:
        current.play(move)
    except IllegalMove:
        raise Refused(_objection(current, move)) from None
    while to_the_end and (forced := current.forced_action()):
        to_the_end = current.play(forced).move is DRAW
    computers.play_up_to_a_person(game, current, game.round_number)
    save_round(game, current)
    move_made.send(None, mode=game.mode)
    alerts.tell_the_others(game, current, but=seat.player_id)
    return current


def _undo(seat: Seat, current: Round) -> Round:
    if not allows_undo(seat.game):
        raise Refused(Notice.NO_UNDO)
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
    if not game.allows_tips:
        raise Refused(Notice.NO_TIPS)
    if not seat.tip:
        tip = choose_move(
            computers.searched(ekspert.advise), current, computers.seed(game, game.round_number)
        )
        with transaction.atomic():
            save(game)
            update(seat, tip=str(tip), aided=True)
            if game.is_family:
                remarks.note(seat, Happening.TIP)
    return current


def _next_round(seat: Seat, current: Round) -> Round:
    """The first to ask deals. The others stay at the result until they ask too."""
    game = seat.game
    if not current.end:
        raise Refused(Notice.ROUND_NOT_OVER)
    number, carried = game.round_number + 1, current.totals
    following = opened(game, fresh_deal(len(game.seating), game.rules), number, carried)
    deal = str(following.deal)
    try:
        with transaction.atomic():
            save_round(game, following, round_number=number, carried=carried, deal=deal)
            for each in game.people:
                if each.lingers != (is_another := each.player_id != seat.player_id):
                    update(each, lingers=is_another)
    except Stale:
        latest = load_game(game.pk)
        if not latest or not latest.seating[seat.index].lingers:
            raise
        # Another pressed at the same moment, and theirs is the deal.
        return _catch_up(latest.seating[seat.index])
    alerts.tell_the_others(game, following, but=seat.player_id)
    return following


def _catch_up(seat: Seat) -> Round:
    seat.game.seats.filter(player=seat.player_id).update(lingers=False)
    return seat.game.current_round()


def _objection(current: Round, move: Move) -> Notice:
    if isinstance(move, Placement):
        return Notice.ILLEGAL_PLACEMENT
    forced = current.forced_action()
    if forced is None:
        return Notice.MUST_PLACE
    return Notice.MUST_DRAW if forced is DRAW else Notice.MUST_PASS
