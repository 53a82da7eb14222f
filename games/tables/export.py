"""A stored game is exported here as JSON, without the tiles that its player may not see."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch
from django.forms import model_to_dict

from games.engine import SeatView
from games.engine.records import Record, build_record
from games.engine.tiles import SPELLING, members
from games.models import DamagedGame, Game, Player, Seat, SeatRound
from games.models.game import exported_variant, own_seats

from .point_of_view import PointOfView

_BATCH = 100
_PERSON = "person"  # A seat is exported as this, or as the name of a level.


def exportable(player: Player) -> Iterator[list[Seat]]:
    """Yield the player's first seat at each game, in batches.

    Each batch is read whole, so that no cursor stays open while a slow client reads.
    """
    seats = player.seats.order_by("game__started_at", "pk")
    ids = list(seats.filter(pk__in=own_seats(player)).values_list("pk", flat=True))
    seats = seats.select_related("game")
    reviews = Prefetch("game__seats__rounds", SeatRound.objects.select_related("round"))
    seats = seats.prefetch_related(reviews, "game__rounds", "game__notes")
    for start in range(0, len(ids), _BATCH):
        read = seats.filter(pk__in=ids[start : start + _BATCH])
        # A game with no seats has been erased since its own row was read.
        if batch := [seat for seat in read if seat.game.seat_list]:
            yield batch


def record_of(game: Game) -> Record | None:
    """Return the finished rounds as a record, or None if there are none yet."""
    rounds = [each.replay() for each in game.rounds.all()]
    if not rounds:
        return None
    names = {"names": [seat.name for seat in game.seat_list]} if game.is_together else {}
    return build_record(
        ((r.deal, r.moves) for r in rounds),
        game.target,
        rounds[0].rules,
        seats=_seat_kinds(game),
        **names,
    )


def export_seat(seat: Seat) -> dict[str, Any]:
    game = seat.game
    facts = {
        "seats": _seat_kinds(game),
        **exported_variant(game.target, game.house_rules),
        **{field: getattr(game, field) for field in ("status", "started_at", "ended_at")},
        **{field: getattr(seat, field) for field in ("aided", "score", "margin")},
    }
    assert seat.player
    pov = PointOfView(game, seat.player)
    if game.is_together:
        facts["table"] = _table_facts(pov)
    facts["reviews"] = [_review(stored) for each in pov.own for stored in each.rounds.all()]
    if not game.has_begun:
        return {**facts, "record": None, "round_in_progress": None}
    try:
        view = game.current_round().view(seat.index)
        unfinished = None if view.end else _own_view(view)
        if unfinished and game.is_on_one_device and not game.open_hands:
            unfinished["hand"] = None  # Anyone who holds the device can ask for the export.
        return {**facts, "record": record_of(game), "round_in_progress": unfinished}
    except DamagedGame:  # `is_damaged` would not notice a damaged earlier round.
        return {**facts, "damaged": True}


def _review(stored: SeatRound) -> dict[str, Any]:
    place = {"round": stored.round.number, "seat": stored.seat.index}
    return place | model_to_dict(stored, exclude=["id", *place])


def _table_facts(pov: PointOfView) -> dict[str, Any]:
    game, own = pov.game, [seat.index for seat in pov.own]
    return {
        "mode": game.mode,
        "names": [seat.name for seat in game.seat_list],
        "own_seats": own,
        "scores": [seat.score for seat in game.seat_list],
        "matches_won": [seat.wins for seat in game.seat_list],
        "notes": [
            {"round": note.round_number, "after": note.after, "seat": note.seat, "kind": note.kind}
            for note in game.notes.all()
            if note.seat in own
        ],
    }


def _seat_kinds(game: Game) -> list[str]:
    return [seat.level or _PERSON for seat in game.seat_list]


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
