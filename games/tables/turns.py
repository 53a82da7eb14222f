"""What a seat may do in a round, and what follows from it.

The new state is worked out first, the computers' replies included, and only then saved. So no lock
is held while a bot thinks.

A turn needs no receipt, which would cost each move two more writes. It names the version that it
was made on, so its double can only fail, and the game itself shows whether it was done.
"""

from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal

from games.bots import choose_move, ekspert
from games.display.hand import attempt, parse_choice
from games.engine import DRAW, IllegalMove, Move, Placement, Round, SeatView
from games.models import Game, Seat
from games.people.searches import Searches
from games.words.notes import Happening
from games.words.notices import Notice, Refused

from . import alerts, computers, notes, store, teaching
from .actions import Play, Press, Seen, Try, TurnAction
from .occasions import organiser_of
from .setup import fresh_deal, opened
from .sitting import Sitting, find_sitting

move_made = Signal()  # by a person; sent with the game's `mode` once it is saved


class Turn(NamedTuple):
    """An action, and the position that the page showed."""

    action: TurnAction
    version: int
    seen: Seen | None = None


class Taken(NamedTuple):
    sitting: Sitting
    current: Round
    first_new: int | None = None  # the first event that it brought
    was_done: bool = False  # already, by this same form
    missed: str = ""  # a try that did not fit, and so changed nothing


def take(sitting: Sitting, turn: Turn, searches: Searches) -> Taken:
    """Raises Refused, and then nothing is changed."""
    read = sitting.game.version
    try:
        return _take(sitting, turn, searches)
    except store.Stale:  # perhaps to this very form, or to another's Næste runde, at that moment
        latest = find_sitting(sitting.player, sitting.game.pk, sitting.present)
        if latest is None or latest.game.version <= read or latest.game.is_closed:
            raise
        return take(latest, turn, searches)


def _take(sitting: Sitting, turn: Turn, searches: Searches) -> Taken:
    game, seat, action = sitting.game, sitting.seat, turn.action
    if not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    current = sitting.current_round()
    before = current.copy().view(seat.index) if sitting.player.teaches else None
    if action is Press.NEXT_ROUND and sitting.is_behind:
        return _moved_on(Taken(sitting, _catch_up(sitting), first_new=0), before)
    if _was_done(sitting, turn, current):
        return Taken(sitting, current, was_done=True)
    if turn.version != game.version and not _shows_the_position(game, turn, current):
        raise store.Stale
    if isinstance(action, Try):
        choice = parse_choice(action.choice, current.view(seat.index))
        if not choice or not choice.preview:
            return Taken(sitting, current, missed=action.choice)
        action = Play(choice.preview)
    if game.status != Game.Status.PLAYING:
        raise Refused(Notice.GAME_OVER)
    if action is Press.NEXT_ROUND:
        return _moved_on(
            Taken(sitting, _next_round(sitting, current, searches), first_new=0), before
        )
    if current.end:
        raise Refused(Notice.ROUND_OVER)
    if action is Press.UNDO:
        return Taken(sitting, _undo(seat, current))
    if current.turn != seat.index:
        raise Refused(Notice.NOT_YOUR_TURN)
    if action is Press.TIP:
        _give_tip(seat, current, searches)
        return Taken(sitting, current)
    first_new = len(current.events)
    _play(seat, current, action, searches)
    _tell_the_others(sitting, current)
    return _moved_on(Taken(sitting, current, first_new), before)


def _moved_on(taken: Taken, before: SeatView | None) -> Taken:
    if before:
        teaching.note_taught(taken.sitting, before, taken.current.view(before.seat))
    return taken


def _shows_the_position(game: Game, turn: Turn, current: Round) -> bool:
    """Among people a seat can change hands while the tiles stay, and that spoils nobody's move."""
    if turn.seen is None or game.allows_undo:  # after an undo, the count says nothing
        return False
    return turn.version < game.version and turn.seen[:2] == (game.round_number, len(current.events))


def _was_done(sitting: Sitting, turn: Turn, current: Round) -> bool:
    """Whether the game shows just what this action, on the position seen, would have brought."""
    since, seen = sitting.game.version - turn.version, turn.seen
    if seen is None or since < 1:
        return False
    if sitting.round_number != seen.round_number:
        return turn.action is Press.NEXT_ROUND and sitting.round_number == seen.round_number + 1
    following = current.events[seen.moves : seen.moves + 1]
    own = [event.move for event in following if any(s.index == event.seat for s in sitting.held)]
    match turn.action:
        case Play(move):
            return own == [move]
        case Try(choice):
            return [attempt(m.tile, m.cell) for m in own if isinstance(m, Placement)] == [choice]
        case Press.DRAW_ON:
            return own == [DRAW] and since == 1
        case Press.UNDO:
            return len(current.events) < seen.moves and since == 1
        case Press.TIP:
            return len(current.events) == seen.moves and sitting.tip is not None
    return False


def _play(seat: Seat, current: Round, action: Play | Press, searches: Searches) -> None:
    game, move = seat.game, action.move if isinstance(action, Play) else DRAW
    first = len(current.events)
    try:
        current.play(move)
    except IllegalMove:
        raise Refused(_objection(current, move)) from None
    draws_on = action is Press.DRAW_ON
    run = {"runs": f"{game.runs} {first}".strip()} if draws_on and game.allows_undo else {}
    while draws_on and (forced := current.forced_action()):
        draws_on = current.play(forced).move is DRAW
    computers.play_up_to_a_person(game, current, game.round_number, searches)
    if current.end and (organiser := organiser_of(game)):
        organiser.prepare_result(seat, searches)
    store.save_round(game, current, **run)
    move_made.send(None, mode=game.mode)


def _tell_the_others(sitting: Sitting, current: Round) -> None:
    if sitting.is_live:
        alerts.tell_the_others(sitting.game, current, but={s.player_id for s in sitting.held})


def _undo(seat: Seat, current: Round) -> Round:
    if not seat.game.allows_undo:
        raise Refused(Notice.NO_UNDO)
    own = [index for index, event in enumerate(current.events) if event.seat == seat.index]
    if not own:
        raise Refused(Notice.NOTHING_TO_UNDO)
    runs = [int(each) for each in seat.game.runs.split()]
    start = _start_of_press(current, own[-1], runs)
    earlier = current.after(start)
    with transaction.atomic():
        store.save_round(seat.game, earlier, runs=" ".join(str(r) for r in runs if r < start))
        store.mark_aided(seat)
    return earlier


def _start_of_press(current: Round, last: int, runs: list[int]) -> int:
    """The first of the moves that one press made, which ended with the move `last`."""
    start = max((each for each in runs if each <= last), default=last)
    seat, made = current.events[last].seat, current.events[start : last + 1]
    is_one_run = all(e.seat == seat and not isinstance(e.move, Placement) for e in made)
    return start if is_one_run else last


def _give_tip(seat: Seat, current: Round, searches: Searches) -> None:
    game = seat.game
    if not game.allows_tips:
        raise Refused(Notice.NO_TIPS)
    if seat.tip:
        return
    advise = computers.searched(ekspert.advise, searches)
    tip = choose_move(advise, current, computers.seed(game, game.round_number))
    with transaction.atomic():
        store.save(game)
        store.update(seat, tip=str(tip))
        store.mark_aided(seat)
        if game.is_together:
            notes.note(seat, Happening.TIP)


def _next_round(sitting: Sitting, current: Round, searches: Searches) -> Round:
    """The first to ask deals. The others stay at the result until they ask too."""
    game, held = sitting.game, sitting.held
    if not current.end:
        raise Refused(Notice.ROUND_NOT_OVER)
    number, carried = game.round_number + 1, current.totals
    following = opened(game, fresh_deal(len(game.seating), game.rules), searches, number, carried)
    with transaction.atomic():
        dealt = {"round_number": number, "carried": carried, "deal": str(following.deal)}
        store.save_round(game, following, runs="", **dealt)
        for each in game.people:
            if each.lingers != (is_another := each not in held):
                store.update(each, lingers=is_another)
    _tell_the_others(sitting, following)
    return following


def _catch_up(sitting: Sitting) -> Round:
    for seat in sitting.held:
        store.update(seat, lingers=False)
    return sitting.current_round()


def _objection(current: Round, move: Move) -> Notice:
    if isinstance(move, Placement):
        return Notice.ILLEGAL_PLACEMENT
    forced = current.forced_action()
    if forced is None:
        return Notice.MUST_PLACE
    return Notice.MUST_DRAW if forced is DRAW else Notice.MUST_PASS
