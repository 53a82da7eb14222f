"""A stored game as JSON that its player may have."""

from typing import Any

from .engine import SeatView
from .engine.records import Record, build_record
from .engine.tiles import SPELLING, members
from .models import DamagedGame, Game


def record_of(game: Game) -> Record | None:
    """The finished rounds as a record; None if there are none yet."""
    rounds = [each.replay() for each in game.rounds.all()]
    if not rounds:
        return None
    return build_record(((r.deal, r.moves) for r in rounds), game.target, seats=game.seats)


def export_game(game: Game) -> dict[str, Any]:
    fields = ("kind", "day", "seats", "status", "aided", "late", "started_at", "ended_at")
    facts = {field: getattr(game, field) for field in (*fields, "score", "margin")}
    try:
        view = game.current_round().view(game.seat)
        unfinished = None if view.end else _own_view(view)
        return {**facts, "record": record_of(game), "round_in_progress": unfinished}
    except DamagedGame:
        return {**facts, "damaged": True}


def _own_view(view: SeatView) -> dict[str, Any]:
    return {
        "seat": view.seat,
        "hand": sorted(SPELLING[tile] for tile in members(view.hand)),
        "moves": [str(event.move) for event in view.events],
        "hand_sizes": view.hand_sizes,
        "pool_size": view.pool_size,
        "scores": view.scores,
        "totals": view.totals,
    }
