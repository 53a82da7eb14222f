"""When each new move appears, so that the player can follow the computers one step at a time."""

from collections.abc import Sequence

from games.engine import Event, Placement

PLACEMENT_MS = 450
BONUS_MS = 800
DRAW_MS = 220


def cues(events: Sequence[Event], first_new: int | None) -> dict[int, int]:
    """Milliseconds from now, by the index of each new event."""
    if first_new is None:
        return {}
    result = {}
    clock = 0
    for index, event in enumerate(events[first_new:], first_new):
        result[index] = clock
        if isinstance(event.move, Placement):
            clock += BONUS_MS if event.bonus.points else PLACEMENT_MS
        else:
            clock += DRAW_MS
    return result
