"""The page animates new moves in steps called beats, each with the scores and counts after it."""

from collections.abc import Mapping
from typing import Any

from games.engine import DRAW, PASS, Event, Move, Placement, SeatView
from games.engine.tiles import SPELLING, Tile
from games.words import narration
from games.words.names import Viewer
from games.words.terms import number, signed, tile_name

Beat = dict[str, Any]

_MOST_BEATS = 24  # after a longer absence, the earliest moves are not animated


def first_played(view: SeatView, first_new: int) -> int:
    return max(first_new, len(view.events) - _MOST_BEATS)


def beats(view: SeatView, viewer: Viewer, first_new: int, drawn: Mapping[int, Tile]) -> list[Beat]:
    """Return a beat for the start and for each new move. `drawn` has the own draws, by event."""
    events, first = view.events, first_played(view, first_new)
    if first and first >= len(events):
        return []
    scores, sizes, pool = [0] * view.players, list(view.hand_sizes), view.pool_size
    for event in events[:first]:
        scores[event.seat] += event.points
    for seat, move, _, _ in events[first:]:
        sizes[seat] -= _tiles_gained(move)
        if move is DRAW:
            pool += 1

    def figures() -> Beat:
        totals = [number(a + b) for a, b in zip(view.carried, scores, strict=True)]
        return {"totals": totals, "gains": [*map(signed, scores)], "sizes": sizes[:], "pool": pool}

    result = [{"kind": "before"} if first else {"kind": "deal", "text": narration.DEALING}]
    result[0] |= figures()
    for index, event in enumerate(events[first:], first):
        scores[event.seat] += event.points
        sizes[event.seat] += _tiles_gained(event.move)
        if event.move is DRAW:
            pool -= 1
        in_vain = any(each.move in (DRAW, PASS) for each in events[index + 1 : index + 2])
        beat = _move_beat(index, event, viewer.at(index), drawn.get(index), in_vain)
        result.append(beat | figures())
    if view.end:
        scores[:] = view.scores
        result.append({"kind": "end", "text": f"{narration.ending(view, viewer)}."} | figures())
    return result


def _tiles_gained(move: Move) -> int:
    return 1 if move is DRAW else 0 if move is PASS else -1


def _move_beat(index: int, event: Event, viewer: Viewer, drawn: Tile | None, in_vain: bool) -> Beat:
    seat, move, points, bonus = event
    beat: Beat = {
        "kind": "place" if isinstance(move, Placement) else str(move),
        "move": index,
        "seat": seat,
        "text": narration.sentence(event, viewer, opening=index == 0),
    }
    if drawn is not None:
        text = f"{viewer.name(seat)} trak {tile_name(drawn)}{narration.loss(-points)}"
        beat |= {"tile": SPELLING[drawn], "text": f"{text}. Den passer ikke" if in_vain else text}
    if bonus.is_shape:
        beat["bonus"] = signed(points)
    return beat
