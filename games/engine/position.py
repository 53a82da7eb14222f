"""A position is the full state of a round, and its methods make the moves.

Nothing here checks that a move is legal, so that a search pays for no checks. `Round` does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from .grid import Cell
from .moves import Placement
from .rules import Rules
from .scoring import Bonus, closing_gains, opening_bonus
from .table import Table
from .tiles import SUM, Tile, TileSet


class End(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


@dataclass(slots=True)
class Position:
    table: Table
    hands: list[TileSet]
    pool: Sequence[Tile]  # never changed, so copies share it
    scores: list[int]
    turn: int
    draws: int = 0  # in this turn
    drawn: int = 0  # from the pool in all
    end: End | None = None

    def copy(self) -> "Position":
        return Position(
            self.table.copy(),
            self.hands[:],
            self.pool,
            self.scores[:],
            self.turn,
            self.draws,
            self.drawn,
            self.end,
        )

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def pool_size(self) -> int:
        return len(self.pool) - self.drawn

    def may_draw(self) -> bool:
        """Tell whether a player with nothing to place draws. If not, they pass."""
        return self.drawn < len(self.pool) and self.draws != self.table.rules.draws

    def open(self, placement: Placement) -> Bonus:
        bonus = opening_bonus(placement.tile, self.rules)
        self.table.open(placement)
        self.hands[self.turn] ^= 1 << placement.tile
        self._end_turn(SUM[placement.tile] + bonus.points)
        return bonus

    def place(self, tile: Tile, cell: Cell) -> Bonus:
        bonus = self.table.bonus(cell)
        self.table.lay(tile, cell)
        self.hands[self.turn] ^= 1 << tile
        self._end_turn(SUM[tile] + bonus.points)
        return bonus

    def draw(self) -> Tile:
        tile = self.pool[self.drawn]
        self.drawn += 1
        self.draws += 1
        self.hands[self.turn] |= 1 << tile
        self.scores[self.turn] -= self.table.rules.draw_cost
        return tile

    def pass_turn(self) -> None:
        self._end_turn(-self.table.rules.cost_of_pass(self.pool_size))

    def draw_until_fit(self) -> None:
        """Play the forced part of a turn in which nothing fits: draw, and pass if that fails."""
        fitting = self.table.fitting()
        while self.may_draw():
            if fitting >> self.draw() & 1:
                return
        self.pass_turn()

    def _end_turn(self, points: int) -> None:
        turn = self.turn
        self.scores[turn] += points
        self.draws = 0
        if not self.hands[turn]:
            self._close(End.OUT)
        elif self.drawn == len(self.pool) and not self.table.fitting():
            self._close(End.BLOCKED)  # with the pool empty, every unlaid tile is in a hand
        else:
            self.turn = (turn + 1) % len(self.hands)

    def _close(self, end: End) -> None:
        self.end = end
        for seat, gain in enumerate(closing_gains(self.hands, self.rules)):
            self.scores[seat] += gain
