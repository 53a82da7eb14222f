"""The network's view of a two-player position. It reads the hand of the seat in turn only."""

from typing import NamedTuple

from games.engine import Position
from games.engine.grid import Cell
from games.engine.tiles import Tile, members

from .features import Features, features
from .inference import Clues, after_missing, knowledge
from .network import Network


class Appraisal(NamedTuple):
    """For the seat in turn."""

    lead: float  # at the round's end
    to_come: float  # the part of that which is not yet scored
    position: Position  # the one appraised
    features: Features | None  # none once the round has ended


def appraise_moves(
    position: Position, other: Clues, network: Network
) -> dict[tuple[Tile, Cell], Appraisal]:
    seat = position.turn
    hand = position.hands[seat]
    known = knowledge(other, position.table.unlaid ^ hand)
    appraisals = {}
    for cell, fitting in position.table.slots.items():
        if not fitting & hand:
            continue
        for tile in members(fitting & hand):
            after = position.copy()
            after.place(tile, cell)
            # A round ends only when the other's tiles are about to be shown, or known already.
            seen = (
                None
                if after.end
                else features(after.table, hand ^ 1 << tile, known, after.pool_size)
            )
            appraisals[tile, cell] = _appraisal(after, seat, seen, network)
    return appraisals


def appraise_stuck(position: Position, other: Clues, network: Network) -> Appraisal:
    """When nothing fits, before the luck of the draw."""
    table, hand = position.table, position.hands[position.turn]
    seen = features(table, hand, knowledge(other, table.unlaid ^ hand), position.pool_size, True)
    return _appraisal(position, position.turn, seen, network)


def _appraisal(position: Position, seat: int, seen: Features | None, network: Network) -> Appraisal:
    to_come = network.value(seen) if seen else 0
    lead = position.scores[seat] - position.scores[1 - seat] + to_come
    return Appraisal(lead, to_come, position, seen)


def miss(position: Position, own: Clues) -> Clues:
    """Play the draws, and perhaps the pass, of a seat with nothing to place. Returns its clues."""
    seat, fitting = position.turn, position.table.fitting()
    position.draw_until_fit()
    hand = position.hands[seat]
    found = bool(hand & fitting)
    in_vain = hand.bit_count() - len(own) - found
    return after_missing(own + (0,) * in_vain, fitting, drew=found)
