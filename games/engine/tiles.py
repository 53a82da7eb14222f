"""The 56 tiles, and sets of them, are represented as ints.

A tile is its rank by weight, from 0 (0-0-0) to 55 (5-5-5), so the heavier tile is the larger int.
A set of tiles is an int with one bit a tile, and its heaviest tile is its highest bit.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement, product

Tile = int
TileSet = int
Numbers = tuple[int, int, int]

HIGHEST_NUMBER = 5
ANY = HIGHEST_NUMBER + 1  # a corner that touches no tile

NUMBERS: tuple[Numbers, ...] = tuple(
    sorted(
        ((a, b, c) for a, b, c in combinations_with_replacement(range(HIGHEST_NUMBER + 1), 3)),
        key=lambda numbers: (sum(numbers), numbers[::-1]),
    )
)
TILES = range(len(NUMBERS))
ALL_TILES: TileSet = (1 << len(TILES)) - 1
SUM = tuple(sum(numbers) for numbers in NUMBERS)
SPELLING = tuple(f"{a}{b}{c}" for a, b, c in NUMBERS)
BY_SPELLING = {spelling: tile for tile, spelling in enumerate(SPELLING)}

# These are the distinct rotations of each tile, read clockwise. The first is ascending.
ROTATIONS: tuple[tuple[Numbers, ...], ...] = tuple(
    tuple(dict.fromkeys([(a, b, c), (c, a, b), (b, c, a)])) for a, b, c in NUMBERS
)


def tile_set(tiles: Iterable[Tile]) -> TileSet:
    result = 0
    for tile in tiles:
        result |= 1 << tile
    return result


def members(tiles: TileSet) -> list[Tile]:
    """Return the tiles of a set, heaviest first."""
    result = []
    while tiles:
        tile = tiles.bit_length() - 1
        result.append(tile)
        tiles ^= 1 << tile
    return result


def heaviest(tiles: TileSet) -> Tile:
    return tiles.bit_length() - 1


def tile_with(numbers: Numbers) -> Tile:
    """Return the tile that has these numbers, in any order."""
    return _BY_NUMBERS[numbers]


def total(tiles: TileSet) -> int:
    """Return the sum of all numbers on a set of tiles."""
    ones, twos, fours, eights = _SUM_DIGITS
    return (
        (tiles & ones).bit_count()
        + 2 * (tiles & twos).bit_count()
        + 4 * (tiles & fours).bit_count()
        + 8 * (tiles & eights).bit_count()
    )


def _fitting_rotations(demand: Numbers) -> dict[Tile, Numbers]:
    options = (range(ANY) if number == ANY else [number] for number in demand)
    shown = ((a, b, c) for a, b, c in product(*options))
    return {tile_with(each): each for each in shown if each in ROTATIONS[tile_with(each)]}


_BY_NUMBERS = {
    (a, b, c): BY_SPELLING["".join(map(str, sorted((a, b, c))))]
    for a, b, c in product(range(ANY), repeat=3)
}
# For each binary digit of a sum, these are the tiles that have it set. It makes `total` fast.
_SUM_DIGITS = tuple(tile_set(t for t in TILES if SUM[t] >> digit & 1) for digit in range(4))

TRIPLES = tile_set(tile for tile in TILES if len(ROTATIONS[tile]) == 1)

# Both are indexed [a][b][c] by the numbers that a cell's corners demand, clockwise.
_DEMANDS = range(ANY + 1)
FITTING_ROTATION = [
    [[_fitting_rotations((a, b, c)) for c in _DEMANDS] for b in _DEMANDS] for a in _DEMANDS
]
FITTING = [[[tile_set(tiles) for tiles in row] for row in plane] for plane in FITTING_ROTATION]
