"""New moves as beats, which the page plays one at a time. Each says how things stand after it."""

from collections.abc import Mapping
from typing import Any

from games.engine import DRAW, PASS, Event, Placement, SeatView
from games.engine.tiles import SPELLING, Tile
from games.words import narration
from games.words.names import Viewer
from games.words.terms import number, signed, tile_name

Beat = dict[str, Any]

MOST_BEATS = 24  # after a longer absence, the earliest moves are simply there


def first_played(view: SeatView, first_new: int) -> int:
    return max(first_new, len(view.events) - MOST_BEATS)


def beats(view: SeatView, viewer: Viewer, first_new: int, drawn: Mapping[int, Tile]) -> list[Beat]:
    """The first only sets the scene, or deals. `drawn` has the seat's own draws, by event."""
    events, first = view.events, first_played(view, first_new)
    if first and first >= len(events):
        return []
    scores, sizes, pool = [0] * view.players, list(view.hand_sizes), view.pool_size
    for event in events[:first]:
        scores[event.seat] += event.points
    for seat, move, _, _ in events[first:]:
        sizes[seat] += isinstance(move, Placement) - (move is DRAW)
        pool += move is DRAW

    def standing() -> Beat:
        totals = [number(a + b) for a, b in zip(view.carried, scores, strict=True)]
        return {"totals": totals, "gains": [*map(signed, scores)], "sizes": sizes[:], "pool": pool}

    result = [{"kind": "before"} if first else {"kind": "deal", "text": narration.DEALING}]
    result[0] |= standing()
    for index, event in enumerate(events[first:], first):
        scores[event.seat] += event.points
        sizes[event.seat] += (event.move is DRAW) - isinstance(event.move, Placement)
        pool -= event.move is DRAW
        is_in_vain = any(each.move in (DRAW, PASS) for each in events[index + 1 : index + 2])
        result.append(
            _move(index, event, viewer.at(index), drawn.get(index), is_in_vain) | standing()
        )
    if view.end:
        result.append({"kind": "end", "text": f"{narration.ending(view, viewer)}."})
    return result


def _move(index: int, event: Event, viewer: Viewer, drawn: Tile | None, is_in_vain: bool) -> Beat:
    seat, move, points, bonus = event
    beat: Beat = {
        "kind": "place" if isinstance(move, Placement) else str(move),
        "move": index,
        "seat": seat,
        "text": narration.sentence(event, viewer, opening=index == 0),
    }
    if drawn is not None:
        text = f"{viewer.name(seat)} trak {tile_name(drawn)}{narration.loss(-points)}"
        beat |= {"tile": SPELLING[drawn], "text": text + ". Den passer ikke" * is_in_vain}
    if bonus.is_shape:
        beat["bonus"] = signed(points)
    return beat
