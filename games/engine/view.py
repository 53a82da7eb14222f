"""A `SeatView` is what one seat can see of a round."""

from typing import NamedTuple

from .grid import ORIGIN
from .moves import DRAW, PASS, Action, Event, Move, Placement
from .position import End
from .rules import Rules
from .scoring import Bonus, opening_bonus
from .table import Table
from .tiles import ROTATIONS, SUM, TRIPLES, Tile, TileSet, heaviest


def opening_tile(tiles: TileSet) -> Tile:
    """Return the highest triple among the tiles, or else the heaviest tile."""
    return heaviest(tiles & TRIPLES or tiles)


class SeatView(NamedTuple):
    """This snapshot reveals neither the pool's order nor, until the round ends, other hands."""

    seat: int
    hand: TileSet
    table: Table
    turn: int
    draws: int  # in this turn
    hand_sizes: tuple[int, ...]
    pool_size: int
    scores: tuple[int, ...]  # in this round
    carried: tuple[int, ...]  # from earlier rounds
    target: int | None
    events: tuple[Event, ...]
    just_drawn: Tile | None  # this seat's latest draw in this turn
    end: End | None
    revealed: tuple[TileSet, ...] | None  # all hands, once the round has ended

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.carried, self.scores, strict=True)))

    @property
    def to_move(self) -> bool:
        return self.end is None and self.turn == self.seat

    @property
    def unseen(self) -> TileSet:
        """Return the tiles that are in the pool or in other hands."""
        return self.table.unlaid & ~self.hand

    @property
    def draws_left(self) -> int:
        """Return how many tiles the seat in turn may still draw, the whole pool at most."""
        return self.rules.draws_left(self.draws, self.pool_size)

    @property
    def draw_cost(self) -> int:
        return self.rules.draw_cost

    @property
    def pass_cost(self) -> int:
        """Return what a pass costs with the pool as it is now."""
        return self.rules.cost_of_pass(self.pool_size)

    @property
    def forced_action(self) -> Action:
        """Return what the seat must do if it has nothing to place."""
        return DRAW if self.draws_left else PASS

    def placements(self) -> list[Placement]:
        if not self.to_move:
            return []
        if self.table.tiles:
            return self.table.placements(self.hand)
        return [Placement(numbers, ORIGIN) for numbers in ROTATIONS[opening_tile(self.hand)]]

    def ways_to_lie(self, placement: Placement) -> list[Placement]:
        """Return every legal rotation of the placement's tile in its cell."""
        spot = placement.tile, placement.cell
        return [each for each in self.placements() if (each.tile, each.cell) == spot]

    def legal_moves(self) -> list[Move]:
        if not self.to_move:
            return []
        return [*self.placements()] or [self.forced_action]

    def bonus(self, placement: Placement) -> Bonus:
        if self.table.tiles:
            return self.table.bonus(placement.cell)
        return opening_bonus(placement.tile, self.rules)

    def points(self, placement: Placement) -> int:
        return SUM[placement.tile] + self.bonus(placement).points

    def table_after(self, placement: Placement) -> Table:
        table = self.table.copy()
        if table.tiles:
            table.lay(placement.tile, placement.cell)
        else:
            table.open(placement)
        return table
