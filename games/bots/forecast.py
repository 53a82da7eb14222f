"""Where a placement leads: the lead that it ends in, and where those points come from."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.engine import Placement, Position, SeatView
from games.engine.scoring import closing_gains

from . import endgame
from .playout import lead, play_on, projected_totals


class Source(Enum):
    OWN_BONUSES = auto()
    THEIR_BONUSES = auto()
    OWN_TILES = auto()  # those laid, less draws and passes, and the prospects of the rest
    THEIR_TILES = auto()
    ENDING = auto()  # going out, or the lightest hand in a block


class Forecast(NamedTuple):
    leads: list[float]  # one for each guess at the hidden tiles
    sources: dict[Source, float]  # they add up to the mean lead
    line: tuple[Placement, ...] = ()  # the rest of the round at best play, where that is certain


def played_out(view: SeatView, move: Placement, guesses: Sequence[Position]) -> Forecast:
    ledger = _Ledger(view)
    for guess in guesses:
        position = guess.copy()
        ledger.bonuses[view.seat] += position.place(move.tile, move.cell).points
        ledger.add(play_on(position, bonuses=ledger.bonuses))
    return Forecast(ledger.leads, ledger.sources())


def searched(view: SeatView, move: Placement) -> Forecast:
    """For an endgame in which both hands are known."""
    last, is_exact = endgame.outcome(view, move, lead)
    line = tuple(last.table.laid()[len(view.table.tiles) :])
    ledger, table = _Ledger(view), view.table.copy()
    for each in line:
        seat = view.seat if view.hand >> each.tile & 1 else 1 - view.seat
        ledger.bonuses[seat] += table.bonus(each.cell).points
        table.lay(each.tile, each.cell)
    ledger.add(last)
    return Forecast(ledger.leads, ledger.sources(), line if is_exact else ())


class _Ledger:
    """Each seat's points, summed over the positions where lines of play stop."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.leads: list[float] = []
        self.totals = [0.0] * view.players
        self.bonuses = [0] * view.players
        self.endings = [0] * view.players

    def add(self, position: Position) -> None:
        totals = projected_totals(position, self.view.carried)
        self.leads.append(sum(self._shares(totals)))
        for seat, total in enumerate(totals):
            self.totals[seat] += total
        if position.end:
            for seat, gain in enumerate(closing_gains(position.hands, position.rules)):
                self.endings[seat] += gain

    def sources(self) -> dict[Source, float]:
        tiles = [a - b - c for a, b, c in zip(self.totals, self.bonuses, self.endings, strict=True)]
        sums = *self._shares(self.bonuses), *self._shares(tiles), sum(self._shares(self.endings))
        return {source: each / len(self.leads) for source, each in zip(Source, sums, strict=True)}

    def _shares(self, points: Sequence[float]) -> tuple[float, float]:
        """What the seat's own points add to its lead, and what the average opponent's do."""
        own = points[self.view.seat]
        return own, (own - sum(points)) / (len(points) - 1)
