"""Minimax for two players once the pool is empty, when each knows the other's hand."""

from collections.abc import Callable
from math import inf

from games.engine import Placement, Position, SeatView
from games.engine.tiles import SUM, TILES

from .playout import after, play_on

BUDGET = 3000  # placements tried; about as long as a sampling search

Worth = Callable[[Position, SeatView], float]


class _OutOfBudget(Exception):
    pass


def is_open_book(view: SeatView) -> bool:
    return view.players == 2 and view.pool_size == 0


def best_placement(view: SeatView, candidates: list[Placement], worth: Worth) -> Placement:
    return _Search(view, worth).deepen(candidates)[0]


def outcome(view: SeatView, placement: Placement, worth: Worth) -> tuple[Position, bool]:
    """How the round ends after a placement, and whether every line was seen to its end."""
    search = _Search(view, worth)
    return search.deepen([placement])[1], search.exact


class _Search:
    """Deepens until it sees every line to its end or the budget is spent. Mellem plays the rest."""

    def __init__(self, view: SeatView, worth: Worth) -> None:
        self.view, self.worth = view, worth
        hands = [view.hand if seat == view.seat else view.unseen for seat in range(2)]
        self.root = Position(view.table, hands, (), list(view.scores), view.turn)
        self.spent = 0
        self.exact = False

    def deepen(self, candidates: list[Placement]) -> tuple[Placement, Position]:
        best = candidates[0], self.root
        depth = 0
        while not self.exact:
            self.exact = True
            found, floor = best, -inf
            try:
                for placement in sorted(candidates, key=lambda each: each != best[0]):
                    result, last = self._minimax(after(self.root, placement), depth, floor, inf)
                    if result > floor:
                        found, floor = (placement, last), result
            except _OutOfBudget:
                self.exact = False
                break
            best = found
            depth += 2
        return best

    def _minimax(
        self, position: Position, depth: int, floor: float, ceiling: float
    ) -> tuple[float, Position]:
        """The value, and the end of the line that gives it if it lies between the bounds."""
        self.spent += 1
        if position.end:
            return self.worth(position, self.view), position
        table = position.table
        if depth == 0:
            self.exact = False
            laid = len(table.tiles)
            play_on(position, len(TILES))
            self.spent += (len(table.tiles) - laid) // 2  # no copying, so they are cheaper
            return self.worth(position, self.view), position
        if self.spent > BUDGET:
            raise _OutOfBudget

        placements = table.placements(position.hands[position.turn])
        if not placements:
            position.pass_turn()
            return self._minimax(position, depth, floor, ceiling)
        placements.sort(key=lambda p: -SUM[p.tile] - table.bonus(p.cell).points)
        own_turn, chosen = position.turn == self.view.seat, position
        for placement in placements:
            result, last = self._minimax(after(position, placement), depth - 1, floor, ceiling)
            if own_turn and result > floor:
                floor, chosen = result, last
            elif not own_turn and result < ceiling:
                ceiling, chosen = result, last
            if floor >= ceiling:
                break
        return floor if own_turn else ceiling, chosen
