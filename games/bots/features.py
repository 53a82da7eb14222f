"""What the network is told of a two-player position: only things that one seat can know."""

from games.engine import Table
from games.engine.grid import Cell, corners, neighbours, tips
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

from .inference import HandKnowledge, chance_of_holding

# The counts, in order, each with the value above which it makes no further difference.
COUNTS = {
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
CAPS = tuple(COUNTS.values())
# Each own tile is an input too, one of three: it fits, it fits after one own move, or neither.
TILE_INPUTS = 3 * len(TILES)

Features = tuple[tuple[int, ...], list[int]]  # the counts, and the tile inputs that are on

# For each tile, those that it can lie against.
PARTNERS = [
    tile_set(
        {other for a, b, _ in ROTATIONS[tile] for other in members(FITTING[b][a][ANY])} - {tile}
    )
    for tile in TILES
]


def features(
    table: Table, hand: TileSet, other: HandKnowledge, pool_size: int, stuck: bool = False
) -> Features:
    """With the other to move, or else with the seat itself to move and `stuck`."""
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
    following, snug, quietest = _after_own_moves(table, hand, own_slots, unseen & ~fitting)
    following &= ~fitting
    tiles = []
    partners, loneliest = 0, len(TILES)
    for tile in members(hand):
        partners |= PARTNERS[tile]
        if playable >> tile & 1:
            tiles.append(3 * tile)
        elif following >> tile & 1:
            tiles.append(3 * tile + 1)
        else:
            tiles.append(3 * tile + 2)
            loneliest = min(loneliest, (PARTNERS[tile] & unlaid).bit_count())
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
        loneliest,
        (partners & unseen).bit_count(),
        quietest,
        own_bonus // 10,
        snug.bit_count(),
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
    """The own tiles that an own move lets in, those with all corners then bound (most often a
    bonus), and the fewest shut-out tiles that a move lets in. Lays nothing: that costs too much.
    """
    number, taken = table.numbers.get, table.tiles
    following = snug = 0
    quietest = len(TILES)
    reached: dict[tuple[int, int], tuple[Tile, Cell]] = {}  # by a free corner and its new number
    for cell in own_slots:
        p, q, r = corners(cell)
        a, b, c = number(p, ANY), number(q, ANY), number(r, ANY)
        free = p if a == ANY else q if b == ANY else r if c == ANY else None
        bound_sum = a + b + c - ANY
        rotations = FITTING_ROTATION[a][b][c]
        first, second, third = neighbours(cell)
        p, q, r = tips(cell)
        x, y, z = number(p, ANY), number(q, ANY), number(r, ANY)
        for tile in members(table.slots[cell] & hand):
            a, b, c = rotations[tile]
            one = 0 if first in taken else FITTING[c][b][x]
            two = 0 if second in taken else FITTING[a][c][y]
            three = 0 if third in taken else FITTING[b][a][z]
            opened = one | two | three
            quietest = min(quietest, (opened & shut_out).bit_count())
            if own := opened & hand & ~(1 << tile):
                following |= own
                snug |= own & (one * (x != ANY) | two * (y != ANY) | three * (z != ANY))
            if free is not None:
                met = reached.setdefault((free, SUM[tile] - bound_sum), (tile, cell))
                if met[0] != tile and met[1] != cell:
                    snug |= 1 << tile
    return following, snug, quietest
