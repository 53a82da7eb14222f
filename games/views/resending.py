"""Telling a form that was sent again, since its answer was lost, from one that is out of date."""

from games.display.hand import attempt
from games.engine import DRAW, Placement, Round
from games.screen import Seen
from games.tables.actions import Command, Play, Try
from games.tables.sitting import Sitting


def was_done(
    action: Command | Play | Try, sitting: Sitting, current: Round, seen: Seen | None, version: int
) -> bool:
    """Whether the game shows just what this action, on the position seen, would have brought."""
    since = sitting.game.version - version
    if seen is None or since < 1 or (action is Command.NEXT_ROUND and sitting.lingers):
        return False
    if sitting.round_number != seen.round_number:
        return action is Command.NEXT_ROUND and sitting.round_number == seen.round_number + 1
    following = current.events[seen.moves : seen.moves + 1]
    own = [event.move for event in following if any(s.index == event.seat for s in sitting.held)]
    match action:
        case Play(move):
            return own == [move]
        case Try(choice):
            return [attempt(m.tile, m.cell) for m in own if isinstance(m, Placement)] == [choice]
        case Command.DRAW_ON:
            return own == [DRAW] and since == 1
        case Command.UNDO:
            return len(current.events) < seen.moves and since == 1
        case Command.TIP:
            return len(current.events) == seen.moves and sitting.tip is not None
    return False
