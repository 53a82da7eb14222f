"""The table holds the laid tiles, and knows where more can go."""

from .grid import Cell, Point, corner_neighbours, corners, far_corners, neighbours, rings
from .moves import Placement
from .rules import STANDARD, Rules
from .scoring import NO_BONUS, Bonus, shape_bonuses
from .tiles import (
    ALL_TILES,
    ANY,
    FITTING,
    FITTING_ROTATION,
    SUM,
    Numbers,
    Tile,
    TileSet,
    members,
)


class Table:
    """A table carries the rules in force, so that every position and view built on it has them."""

    __slots__ = ("numbers", "rules", "slots", "tiles", "unlaid")

    def __init__(self, rules: Rules = STANDARD) -> None:
        self.rules = rules
        self.tiles: dict[Cell, Tile] = {}
        self.numbers: dict[Point, int] = {}
        self.slots: dict[Cell, TileSet] = {}  # empty cells on an edge, with the tiles that fit
        self.unlaid: TileSet = ALL_TILES

    def copy(self) -> "Table":
        twin = Table.__new__(Table)
        twin.rules = self.rules
        twin.tiles = self.tiles.copy()
        twin.numbers = self.numbers.copy()
        twin.slots = self.slots.copy()
        twin.unlaid = self.unlaid
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return (self.tiles, self.numbers, self.rules) == (other.tiles, other.numbers, other.rules)

    def demand(self, cell: Cell) -> Numbers:
        """Return the number that each of a cell's corners must show, or ANY where none touches."""
        a, b, c = corners(cell)
        number = self.numbers.get
        return number(a, ANY), number(b, ANY), number(c, ANY)

    def laid(self) -> list[Placement]:
        """Return the tiles on the table, in the order in which they were laid."""
        return [Placement(self.demand(cell), cell) for cell in self.tiles]

    def fitting(self) -> TileSet:
        """Return the unlaid tiles that fit somewhere."""
        result = 0
        for tiles in self.slots.values():
            result |= tiles
        return result & self.unlaid

    def placement(self, tile: Tile, cell: Cell) -> Placement:
        """Return the placement of a tile in a slot that it fits."""
        a, b, c = self.demand(cell)
        return Placement(FITTING_ROTATION[a][b][c][tile], cell)

    def placements(self, hand: TileSet) -> list[Placement]:
        return [
            self.placement(tile, cell)
            for cell, fitting in self.slots.items()
            if fitting & hand
            for tile in members(fitting & hand)
        ]

    def bonus(self, cell: Cell) -> Bonus:
        """Return what filling a slot earns beyond the tile's sum."""
        # A bonus needs all three corners bound, which leaves at most one tile that fits.
        if self.slots.get(cell, 0).bit_count() > 1:
            return NO_BONUS
        a, b, c = corners(cell)
        numbers = self.numbers
        if a not in numbers or b not in numbers or c not in numbers:
            return NO_BONUS
        bridge, hexagons = shape_bonuses(self.rules.bridge, self.rules.hexagons)
        taken = self.tiles.keys()
        a, b, c = neighbours(cell)
        if (a in taken) + (b in taken) + (c in taken) == 1:
            return bridge
        first, second, third = rings(cell)
        return hexagons[(taken >= first) + (taken >= second) + (taken >= third)]

    def bonuses(self) -> list[tuple[TileSet, Bonus]]:
        """Return each bridge or hexagon that an unlaid tile can make, with that tile."""
        return [
            (fitting, bonus)
            for cell, fitting in self.slots.items()
            if fitting.bit_count() == 1
            and fitting & self.unlaid
            and (bonus := self.bonus(cell)).is_shape
        ]

    def open(self, placement: Placement) -> None:
        """Lay the first tile, the only one whose rotation the table does not dictate."""
        self.numbers.update(zip(corners(placement.cell), placement.numbers, strict=True))
        self.lay(placement.tile, placement.cell)

    def lay(self, tile: Tile, cell: Cell) -> None:
        """Lay a tile in a slot that it is known to fit. Searches spend most of their time here."""
        tiles, slots, numbers = self.tiles, self.slots, self.numbers
        tiles[cell] = tile
        slots.pop(cell, None)
        self.unlaid ^= 1 << tile

        p, q, r = corners(cell)  # the loops over the three corners are unrolled for speed
        a, b, c = numbers.get(p, ANY), numbers.get(q, ANY), numbers.get(r, ANY)
        if a == ANY:
            a = self._bind(p, cell, SUM[tile] - b - c)
        elif b == ANY:
            b = self._bind(q, cell, SUM[tile] - a - c)
        elif c == ANY:
            c = self._bind(r, cell, SUM[tile] - a - b)

        # A neighbour runs along the shared edge in the opposite direction.
        first, second, third = neighbours(cell)
        p, q, r = far_corners(cell)
        if first not in tiles:
            slots[first] = FITTING[c][b][numbers.get(p, ANY)]
        if second not in tiles:
            slots[second] = FITTING[a][c][numbers.get(q, ANY)]
        if third not in tiles:
            slots[third] = FITTING[b][a][numbers.get(r, ANY)]

    def _bind(self, corner: Point, cell: Cell, number: int) -> int:
        """Give a free corner its number, which the slots that reach it must now match."""
        self.numbers[corner] = number
        for other in corner_neighbours(corner, cell):
            if other in self.slots:
                a, b, c = self.demand(other)
                self.slots[other] = FITTING[a][b][c]
        return number
