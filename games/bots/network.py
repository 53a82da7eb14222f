"""A small neural network values two-player positions from what one seat can know.

Each input adds a row of weights to the hidden units. The answer is the sum of the units that end
above zero, the first half counting for and the second half against. A row is packed into one long
int, a unit to a lane, so that Python adds it in one step and needs no numerical library.
"""

from collections.abc import Sequence
from itertools import accumulate, islice
from operator import getitem
from typing import NamedTuple

from games.engine import Position, Table
from games.engine.grid import Cell, corners, far_corners, neighbours
from games.engine.tiles import (
    ANY,
    FITTING,
    FITTING_ROTATION,
    ROTATIONS,
    SUM,
    TILES,
    Tile,
    TileSet,
    members,
    tile_set,
    total,
)

from .inference import (
    Exclusions,
    HandKnowledge,
    chance_of_holding,
    hand_knowledge,
)

# These counts are the first inputs, in order. Above its cap, a count makes no further difference.
_COUNTS = {
    "in turn, with nothing that fits": 1,
    "own tiles": 14,
    "the other's tiles": 14,
    "tiles in the pool": 30,
    "own pips, in fours": 20,
    "an unseen tile's mean pips, in halves": 22,
    "own tiles that fit": 6,
    "the heaviest of them": 15,
    "slots that they fit": 7,
    "own tiles with a slot that no unseen tile fits": 4,
    "unseen tiles that could take an own slot": 10,
    "own tiles that fit after one own move": 5,
    "own tiles that do neither": 10,
    "those of them that can lie against another own tile": 6,
    "the fewest unlaid tiles that one of them can lie against": 10,
    "unseen tiles that an own tile can lie against": 30,
    "the fewest unseen tiles that an own move lets in": 8,
    "own bonus points on offer, in tens": 14,
    "own tiles that an own move gives a slot with all corners bound": 3,
    "bonuses open to unseen tiles": 4,
    "the bonus points that the other can expect, in threes": 18,
    "unseen tiles that fit": 20,
    "their share of the unseen, in twentieths": 16,
    "the chance that the other can place, in sixteenths": 16,
    "the fitting tiles that the other can expect to hold, in thirds": 12,
}
CAPS = tuple(_COUNTS.values())
# Each own tile is an input too, one of three: it fits, it fits after one own move, or neither.
TILE_INPUTS = 3 * len(TILES)
Features = tuple[tuple[int, ...], list[int]]  # the counts, and the tile inputs that are on
# A tile's partners are the tiles that it can lie against.
PARTNERS = [
    tile_set(
        {other for a, b, _ in ROTATIONS[tile] for other in members(FITTING[b][a][ANY])} - {tile}
    )
    for tile in TILES
]


def _features(
    table: Table, hand: TileSet, other: HandKnowledge, pool_size: int, stuck: bool = False
) -> Features:
    """Return the network's inputs. The other is to move, unless the seat is `stuck` in its turn."""
    unlaid = table.unlaid
    unseen = unlaid ^ hand
    fitting = reserved = contested = own_bonus = open_bonuses = 0
    risk = 0.0
    own_slots = []
    for cell, fits in table.slots.items():
        if not fits & unlaid:
            continue
        fitting |= fits
        bonus = 0 if fits & fits - 1 else table.bonus(cell).points
        if fits & hand:
            own_slots.append(cell)
            own_bonus += bonus
            contested |= fits
            if not fits & unseen:
                reserved |= fits
        elif bonus:
            open_bonuses += 1
            risk += bonus * chance_of_holding(other, fits)

    playable = hand & fitting
    following, enclosed, fewest_let_in = _after_own_moves(table, hand, own_slots, unseen & ~fitting)
    following &= ~fitting
    tiles = []
    partners, fewest_partners = 0, len(TILES)
    for tile in members(hand):
        partners |= PARTNERS[tile]
        if playable >> tile & 1:
            tiles.append(3 * tile)
        elif following >> tile & 1:
            tiles.append(3 * tile + 1)
        else:
            tiles.append(3 * tile + 2)
            fewest_partners = min(fewest_partners, (PARTNERS[tile] & unlaid).bit_count())
    stranded = hand ^ playable ^ following

    hidden, replies = unseen.bit_count(), (unseen & fitting).bit_count()
    expected_replies = 0.0
    for count, possible in other:
        expected_replies += count * (possible & fitting).bit_count() / possible.bit_count()
    counts = (
        stuck,
        len(tiles),
        hidden - pool_size,
        pool_size,
        total(hand) // 4,
        2 * total(unseen) // hidden,
        playable.bit_count(),
        SUM[playable.bit_length() - 1] if playable else 0,
        len(own_slots),
        (reserved & hand).bit_count(),
        (contested & unseen).bit_count(),
        following.bit_count(),
        stranded.bit_count(),
        (stranded & partners).bit_count(),
        fewest_partners,
        (partners & unseen).bit_count(),
        fewest_let_in,
        own_bonus // 10,
        enclosed.bit_count(),
        open_bonuses,
        int(risk / 3),
        replies,
        20 * replies // hidden,
        int(16 * chance_of_holding(other, fitting)),
        int(3 * expected_replies),
    )
    return counts, tiles


def _after_own_moves(
    table: Table, hand: TileSet, own_slots: list[Cell], shut_out: TileSet
) -> tuple[TileSet, TileSet, int]:
    """Look one own move ahead without laying a tile, which would be too slow.

    Return the own tiles that a move lets in, those that get a slot with all corners bound (most
    often a bonus), and the fewest of the `shut_out` tiles that a move lets in.
    """
    number, taken = table.numbers.get, table.tiles
    following = enclosed = 0
    fewest_let_in = len(TILES)
    reached: dict[tuple[int, int], tuple[Tile, Cell]] = {}  # by a free corner and its new number
    for cell in own_slots:
        p, q, r = corners(cell)
        a, b, c = number(p, ANY), number(q, ANY), number(r, ANY)
        free = p if a == ANY else q if b == ANY else r if c == ANY else None
        bound_sum = a + b + c - ANY
        rotations = FITTING_ROTATION[a][b][c]
        first, second, third = neighbours(cell)
        p, q, r = far_corners(cell)
        x, y, z = number(p, ANY), number(q, ANY), number(r, ANY)
        for tile in members(table.slots[cell] & hand):
            a, b, c = rotations[tile]
            one = 0 if first in taken else FITTING[c][b][x]
            two = 0 if second in taken else FITTING[a][c][y]
            three = 0 if third in taken else FITTING[b][a][z]
            opened = one | two | three
            fewest_let_in = min(fewest_let_in, (opened & shut_out).bit_count())
            if own := opened & hand & ~(1 << tile):
                following |= own
                enclosed |= own & (one * (x != ANY) | two * (y != ANY) | three * (z != ANY))
            if free is not None:
                met = reached.setdefault((free, SUM[tile] - bound_sum), (tile, cell))
                if met[0] != tile and met[1] != cell:
                    enclosed |= 1 << tile
    return following, enclosed, fewest_let_in


# There is one row that is always on, one for each step of each count, and one for each tile input.
ROWS = 1 + sum(CAPS) + TILE_INPUTS
UNITS = 48
STEPS_A_POINT = 32  # the weights' unit
_LANE = 24  # bits
_FULL_LANE = (1 << _LANE) - 1
_HALF = _LANE * UNITS // 2
_FIRST_HALF = (1 << _HALF) - 1
_HIGHEST_COUNT = 255


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE * unit for unit, weight in enumerate(row))


# Every lane starts with only its top bit set, which stays set unless the unit goes below zero.
_TOP_BITS = _packed([1 << _LANE - 1] * UNITS)


class Network:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        if len(weights) != ROWS or any(len(row) != UNITS for row in weights):
            raise ValueError("the weights were trained for other inputs or units")
        rows = map(_packed, weights)
        self._start = _TOP_BITS + next(rows)
        self._by_count = []
        for cap in CAPS:
            sums = list(accumulate(islice(rows, cap), initial=0))
            self._by_count.append(sums + sums[-1:] * (_HIGHEST_COUNT - cap))
        self._by_tile = list(rows)

    def value(self, features: Features) -> float:
        """Return the points that the seat will gain on the other in the rest of the round."""
        counts, tiles = features
        units = sum(map(getitem, self._by_count, counts), self._start)
        for tile in tiles:
            units += self._by_tile[tile]
        positive = units & _TOP_BITS
        units &= positive - (positive >> _LANE - 1)
        # As with casting out nines, the remainder is the sum of the lanes.
        steps: int = (units & _FIRST_HALF) % _FULL_LANE - (units >> _HALF) % _FULL_LANE
        return steps / STEPS_A_POINT


class Estimate(NamedTuple):
    """An estimate is the network's value of a position, for the seat whose turn it was."""

    lead: float  # at the round's end
    to_come: float  # the part of that which is not yet scored
    position: Position  # the one that is estimated
    features: Features | None  # none once the round has ended


def estimate_moves(
    position: Position, other: Exclusions, network: Network
) -> dict[tuple[Tile, Cell], Estimate]:
    seat = position.turn
    hand = position.hands[seat]
    known = hand_knowledge(other, position.table.unlaid ^ hand)
    estimates = {}
    for cell, fitting in position.table.slots.items():
        if not fitting & hand:
            continue
        for tile in members(fitting & hand):
            after = position.copy()
            after.place(tile, cell)
            # A round ends only when the other's tiles are about to be shown, or known already.
            features = None
            if not after.end:
                features = _features(after.table, hand ^ 1 << tile, known, after.pool_size)
            estimates[tile, cell] = _estimate(after, seat, features, network)
    return estimates


def estimate_stuck(position: Position, other: Exclusions, network: Network) -> Estimate:
    """Estimate a position in which the seat in turn has nothing that fits, before it draws."""
    table, hand = position.table, position.hands[position.turn]
    known = hand_knowledge(other, table.unlaid ^ hand)
    features = _features(table, hand, known, position.pool_size, stuck=True)
    return _estimate(position, position.turn, features, network)


def _estimate(
    position: Position, seat: int, features: Features | None, network: Network
) -> Estimate:
    to_come = network.value(features) if features else 0
    lead = position.scores[seat] - position.scores[1 - seat] + to_come
    return Estimate(lead, to_come, position, features)
