"""A seat takes its turn here and the computers reply. A newcomer's lessons are also kept here.

The new state is worked out first, the computers' replies included, and only then saved. So no lock
is held while a bot thinks.

A turn needs no receipt, which would cost each move two more writes. It names the version that it
was made on, so a repeat of it can only fail, and the game itself shows whether it was done.

One lesson is on show at a time. The next move names it, and marks it as taught, so looking
writes nothing. The keys of `Player.taught` are the ideas that have been taught, and "sound" once
that has been offered.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal

from games.bots import choose_move, levels
from games.display.hand import parse_choice, spell_attempt
from games.engine import DRAW, IllegalMove, Move, Placement, Round, SeatView
from games.models import Game, Player, Seat
from games.models.queries import compare_and_set
from games.people.searches import Searches
from games.words.notices import Notice, Refused
from games.words.prompts import IDEAS, Lesson, lessons_in
from games.words.tablemates import TableEvent

from . import alerts, computers, store
from .actions import Play, Try, TurnAction, TurnCommand
from .modes import hooks_of
from .point_of_view import PointOfView, find_pov
from .setup import fresh_deal, open_round

move_made = Signal()  # by a person; sent with the game's `mode` once it is saved
_SOUND, _TILES_BEFORE_SOUND = "sound", 12


class Seen(NamedTuple):
    """This counts what a page shows. The page sends it back, so the next can tell what is new."""

    round_number: int
    moves: int
    notes: int

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Seen | None":
        found = re.fullmatch(r"([0-9]{1,5})\.([0-9]{1,5})\.([0-9]{1,5})", text)
        return cls(*map(int, found.groups())) if found else None


class Turn(NamedTuple):
    """A turn is an action, together with the position that the page showed."""

    action: TurnAction
    version: int
    seen: Seen | None = None
    lesson: str = ""  # the idea of the one that was on show


class TurnResult(NamedTuple):
    pov: PointOfView
    current: Round
    first_new: int | None = None  # the first event that it brought
    was_done: bool = False  # whether this same form had been saved already
    missed: str = ""  # a try that did not fit, and so changed nothing


def take(pov: PointOfView, turn: Turn, searches: Searches) -> TurnResult:
    """Take the turn and save it, or raise Refused and change nothing."""
    read_version = pov.game.version
    try:
        return _take(pov, turn, searches)
    except store.Stale:  # This very form, or another's Næste runde, may just have been saved.
        latest = find_pov(pov.player, pov.game.pk, pov.present)
        if latest is None or latest.game.version <= read_version or latest.game.is_closed:
            raise
        return take(latest, turn, searches)


def _take(pov: PointOfView, turn: Turn, searches: Searches) -> TurnResult:
    game, seat, action = pov.game, pov.seat, turn.action
    if not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    current = pov.current_round()
    if action is TurnCommand.NEXT_ROUND and pov.is_behind:
        return TurnResult(pov, _leave_result(pov), first_new=0)
    if _was_done(pov, turn, current):
        return TurnResult(pov, current, was_done=True)
    if turn.version != game.version and not _shows_the_position(game, turn, current):
        raise store.Stale
    if isinstance(action, Try):
        choice = parse_choice(action.choice, current.view(seat.index))
        if not choice or not choice.preview:
            return TurnResult(pov, current, missed=action.choice)
        action = Play(choice.preview)
    if game.status != Game.Status.PLAYING:
        raise Refused(Notice.GAME_OVER)
    if action is TurnCommand.NEXT_ROUND:
        return TurnResult(pov, _next_round(pov, current, searches), first_new=0)
    if current.end:
        raise Refused(Notice.ROUND_OVER)
    if action is TurnCommand.UNDO:
        return TurnResult(pov, _undo(seat, current))
    if current.turn != seat.index:
        raise Refused(Notice.NOT_YOUR_TURN)
    if action is TurnCommand.TIP:
        _give_tip(seat, current, searches)
        return TurnResult(pov, current)
    first_new = len(current.events)
    changes = _play(seat, current, action, searches)
    with _marking_taught(pov.player, turn.lesson):
        store.save_round(game, current, **changes)
    move_made.send(None, mode=game.mode)
    _notify_others(pov, current)
    return TurnResult(pov, current, first_new)


def _shows_the_position(game: Game, turn: Turn, current: Round) -> bool:
    """Tell whether the page showed the present tiles, as when only a seat has changed hands."""
    if turn.seen is None or game.allows_undo:  # After an undo, the count says nothing.
        return False
    return turn.version < game.version and turn.seen[:2] == (game.round_number, len(current.events))


def _was_done(pov: PointOfView, turn: Turn, current: Round) -> bool:
    """Tell whether the game shows just what this action would have made of the position seen."""
    since, seen = pov.game.version - turn.version, turn.seen
    if seen is None or since < 1:
        return False
    if pov.round_number != seen.round_number:
        return turn.action is TurnCommand.NEXT_ROUND and pov.round_number == seen.round_number + 1
    following = current.events[seen.moves : seen.moves + 1]
    own = [event.move for event in following if any(s.index == event.seat for s in pov.held)]
    match turn.action:
        case Play(move):
            return own == [move]
        case Try(choice):
            return [spell_attempt(m.tile, m.cell) for m in own if isinstance(m, Placement)] == [
                choice
            ]
        case TurnCommand.DRAW_ON:
            return own == [DRAW] and since == 1
        case TurnCommand.UNDO:
            return len(current.events) < seen.moves and since == 1
        case TurnCommand.TIP:
            return len(current.events) == seen.moves and pov.tip is not None
    return False


def _play(
    seat: Seat, current: Round, action: Play | TurnCommand, searches: Searches
) -> dict[str, str]:
    """Make the move and the computers' replies, and return what to save beside the moves."""
    game, move = seat.game, action.move if isinstance(action, Play) else DRAW
    first = len(current.events)
    try:
        current.play(move)
    except IllegalMove:
        raise Refused(_why_illegal(current, move)) from None
    draws_on = action is TurnCommand.DRAW_ON
    run = {"runs": f"{game.runs} {first}".strip()} if draws_on and game.allows_undo else {}
    while draws_on and (forced := current.forced_action()):
        draws_on = current.play(forced).move is DRAW
    computers.play_their_turns(game, current, game.round_number, searches)
    if current.end and (hooks := hooks_of(game)):
        hooks.prepare_result(seat, searches)
    return run


def _why_illegal(current: Round, move: Move) -> Notice:
    if isinstance(move, Placement):
        return Notice.ILLEGAL_PLACEMENT
    forced = current.forced_action()
    if forced is None:
        return Notice.MUST_PLACE
    return Notice.MUST_DRAW if forced is DRAW else Notice.MUST_PASS


def _notify_others(pov: PointOfView, current: Round) -> None:
    if pov.is_live:
        alerts.notify_others(pov.game, current, skip={s.player_id for s in pov.held})


def _undo(seat: Seat, current: Round) -> Round:
    if not seat.game.allows_undo:
        raise Refused(Notice.NO_UNDO)
    own = [index for index, event in enumerate(current.events) if event.seat == seat.index]
    if not own:
        raise Refused(Notice.NOTHING_TO_UNDO)
    runs = [int(each) for each in seat.game.runs.split()]
    start = _start_of_run(current, own[-1], runs)
    earlier = current.after(start)
    with transaction.atomic():
        store.save_round(seat.game, earlier, runs=" ".join(str(r) for r in runs if r < start))
        store.mark_aided(seat)
    return earlier


def _start_of_run(current: Round, last: int, runs: list[int]) -> int:
    """Return the index of the first move of the button press that ended with move `last`."""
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
    advise = computers.searched(levels.advise, searches)
    tip = choose_move(advise, current, computers.seed(game, game.round_number))
    with transaction.atomic():
        store.save(game)
        store.update(seat, tip=str(tip))
        store.mark_aided(seat)
        if game.is_together:
            store.add_note(seat, TableEvent.TIP)


def _next_round(pov: PointOfView, current: Round, searches: Searches) -> Round:
    """Deal the next round. The other people stay at the result until they ask for it too."""
    game, held = pov.game, pov.held
    if not current.end:
        raise Refused(Notice.ROUND_NOT_OVER)
    number, carried = game.round_number + 1, current.totals
    following = open_round(
        game, fresh_deal(len(game.seat_list), game.rules), searches, number, carried
    )
    with transaction.atomic():
        dealt = {"round_number": number, "carried": carried, "deal": str(following.deal)}
        store.save_round(game, following, runs="", **dealt)
        for each in game.people:
            if each.lingers != (is_another := each not in held):
                store.update(each, lingers=is_another)
    _notify_others(pov, following)
    return following


def _leave_result(pov: PointOfView) -> Round:
    for seat in pov.held:
        store.update(seat, lingers=False)
    return pov.current_round()


def lesson_at(pov: PointOfView, view: SeatView) -> Lesson | None:
    """Return the most urgent lesson that is new. A shared device has no known reader to teach."""
    player = pov.player
    if not player.teaches or pov.is_shared:
        return None
    lessons = lessons_in(view, pov.viewer, is_unaided=player.finds_self)
    return next((each for each in lessons if each.idea not in player.taught), None)


@contextmanager
def _marking_taught(player: Player, idea: str) -> Iterator[None]:
    """Mark the idea in one commit with the block. A person is locked before their games."""
    if not (player.teaches and idea in IDEAS):
        yield
        return
    taught = player.taught | {idea: None}
    teaches = not taught.keys() >= set(IDEAS)
    with transaction.atomic():
        compare_and_set(player, {"taught": taught, "teaches": teaches}, teaches=True)
        yield
    player.taught, player.teaches = taught, teaches


def offers_sound(pov: PointOfView, view: SeatView) -> bool:
    """Tell whether the one offer of sound is due. It waits until the round is well under way."""
    is_settled = view.to_move and len(view.table.tiles) >= _TILES_BEFORE_SOUND
    return is_settled and not (pov.player.sound or _SOUND in pov.player.taught or pov.is_shared)


def note_sound_offered(player: Player) -> None:
    store.update(player, taught=player.taught | {_SOUND: None})
