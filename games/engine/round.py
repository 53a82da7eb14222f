"""A round is a deal plus its moves, each of which is checked against the rules."""

from collections.abc import Iterable, Sequence

from .deal import Deal
from .errors import IllegalMove
from .grid import ORIGIN
from .moves import DRAW, PASS, Action, Event, Move, Placement
from .position import End, Position
from .rules import STANDARD, Rules
from .scoring import TARGET
from .table import Table
from .tiles import FITTING_ROTATION, ROTATIONS, SPELLING, SUM, Tile, tile_set
from .view import SeatView, opening_tile


class Round:
    """A round also knows the match's `target`, and the totals `carried` from earlier rounds."""

    def __init__(
        self,
        deal: Deal,
        moves: Iterable[Move] = (),
        *,
        carried: Sequence[int] = (),
        target: int | None = TARGET,
        rules: Rules = STANDARD,
    ) -> None:
        deal.check_hands(rules)
        hands = [tile_set(hand) for hand in deal.hands]
        self.deal = deal
        self.carried = tuple(carried) or (0,) * len(hands)
        self.target = target
        self.rules = rules
        self.events: list[Event] = []
        self._opening_tile = opening_tile(sum(hands))
        opener = next(seat for seat, hand in enumerate(deal.hands) if self._opening_tile in hand)
        self.position = Position(Table(rules), hands, deal.pool, [0] * len(hands), opener)
        for move in moves:
            self.play(move)

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def end(self) -> End | None:
        return self.position.end

    @property
    def scores(self) -> list[int]:
        return self.position.scores[:]

    @property
    def totals(self) -> list[int]:
        return [a + b for a, b in zip(self.carried, self.position.scores, strict=True)]

    @property
    def moves(self) -> list[Move]:
        return [event.move for event in self.events]

    def spelled(self) -> str:
        return " ".join(map(str, self.moves))

    def copy(self) -> "Round":
        """Return a copy that can be played on without changing this round."""
        twin = Round.__new__(Round)
        twin.__dict__.update(self.__dict__, events=self.events[:], position=self.position.copy())
        return twin

    def after(self, count: int) -> "Round":
        """Return the round as it stood after its first `count` moves."""
        moves = self.moves[:count]
        return Round(self.deal, moves, carried=self.carried, target=self.target, rules=self.rules)

    def view(self, seat: int | None = None) -> SeatView:
        """Return what a seat sees. The default is the seat whose turn it is."""
        now = self.position
        if seat is None:
            seat = now.turn
        return SeatView(
            seat,
            now.hands[seat],
            now.table.copy(),
            now.turn,
            now.draws,
            tuple(map(int.bit_count, now.hands)),
            now.pool_size,
            tuple(now.scores),
            self.carried,
            self.target,
            tuple(self.events),
            now.pool[now.drawn - 1] if now.draws and seat == now.turn else None,
            now.end,
            tuple(now.hands) if now.end else None,
        )

    def legal_moves(self) -> list[Move]:
        return self.view().legal_moves()

    def forced_action(self) -> Action | None:
        """Return the draw or pass that the seat in turn must make, or None if it can place."""
        now = self.position
        hand = now.hands[now.turn]
        for fitting in now.table.slots.values():
            if fitting & hand:
                return None
        if not self.events:
            return None
        return DRAW if now.may_draw() else PASS

    def play(self, move: Move) -> Event:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        if self.position.end:
            raise IllegalMove(f"{move} comes after the round has ended")
        event = self._place(move) if isinstance(move, Placement) else self._act(move)
        self.events.append(event)
        return event

    def _place(self, placement: Placement) -> Event:
        now = self.position
        seat, tile = now.turn, placement.tile
        if fault := self._placement_fault(placement, tile):
            raise IllegalMove(f"{placement} is not allowed: {fault}")
        bonus = now.place(tile, placement.cell) if self.events else now.open(placement)
        return Event(seat, placement, SUM[tile] + bonus.points, bonus)

    def _placement_fault(self, placement: Placement, tile: Tile) -> str | None:
        numbers, cell = placement
        table = self.position.table
        if numbers not in ROTATIONS[tile]:
            return f"it is the mirror image of {SPELLING[tile]}, and tiles cannot be flipped"
        if not self.events:
            if tile != self._opening_tile or cell != ORIGIN:
                return f"the round must open with {SPELLING[self._opening_tile]} at 0,0"
            return None
        if not self.position.hands[self.position.turn] >> tile & 1:
            return f"seat {self.turn} does not hold {SPELLING[tile]}"
        if cell not in table.slots:
            return "the cell is taken" if cell in table.tiles else "it shares no edge with a tile"
        a, b, c = table.demand(cell)
        if FITTING_ROTATION[a][b][c].get(tile) == numbers:
            return None
        return "a corner does not match the number that it touches"

    def _act(self, action: Action) -> Event:
        now = self.position
        seat = now.turn
        if action is not self.forced_action():
            raise IllegalMove(f"{action} is not allowed: {self._action_fault()}")
        if action is DRAW:
            now.draw()
            return Event(seat, DRAW, -self.rules.draw_cost)
        now.pass_turn()
        return Event(seat, PASS, -self.rules.cost_of_pass(now.pool_size))

    def _action_fault(self) -> str:
        forced = self.forced_action()
        if forced is None:
            return f"seat {self.turn} holds a tile that fits"
        if forced is DRAW:
            return "the player must draw first"
        if not self.position.pool_size:
            return "the pool is empty"
        most = self.rules.draws
        return "one draw is the most" if most == 1 else f"{most} draws are the most"
