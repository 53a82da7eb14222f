"""A position is played forward here: a few moves on, or by minimax once the pool is empty."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from math import exp, inf, sqrt
from typing import NamedTuple

from games.engine import Placement, Position, SeatView
from games.engine.scoring import closing_gains, ends_match
from games.engine.tiles import SUM, TILES, total

from .evaluation import CURRENT, Evaluation, hand_worth, round_scale
from .mellem import highest_scoring

DEPTH = 8  # placements; going further adds more noise than knowledge
_ROUND_LEFT = 0.6  # the share of a round that an unfinished play-out is taken to leave
_TIE_BREAK = 1e-5  # for each point of lead, so that a decided match is still played well
BUDGET = 3000  # placements tried; about as long as a sampling search
Worth = Callable[[Position, SeatView], float]


def after(position: Position, placement: Placement) -> Position:
    following = position.copy()
    following.place(placement.tile, placement.cell)
    return following


def play_on(
    position: Position, placements: int = DEPTH, bonuses: list[int] | None = None
) -> Position:
    """Let every seat play as Mellem. Changes the position, and adds to each seat's `bonuses`."""
    table, hands = position.table, position.hands
    while placements and not position.end:
        if best := highest_scoring(table, hands[position.turn]):
            seat = position.turn
            earned = position.place(*best)
            if bonuses:
                bonuses[seat] += earned.points
            placements -= 1
        else:
            position.draw_until_fit()
    return position


def projected_totals(
    position: Position, carried: tuple[int, ...], evaluation: Evaluation = CURRENT
) -> list[float]:
    """Each seat's total, with its hand's prospects added while the round is still on."""
    totals: list[float] = [a + b for a, b in zip(carried, position.scores, strict=True)]
    if not position.end:
        by_size, per_pip, by_fitting, about_to_go_out = hand_worth(evaluation.hands, position.rules)
        fitting = position.table.fitting()
        for seat, hand in enumerate(position.hands):
            size, fits = hand.bit_count(), (hand & fitting).bit_count()
            totals[seat] += by_size[size] + per_pip * total(hand) + by_fitting[min(fits, 4)]
            if size == fits == 1:
                totals[seat] += about_to_go_out[seat == position.turn]
    return totals


def lead(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    """The viewer's projected points over the average opponent."""
    totals = projected_totals(position, view.carried, evaluation)
    own = totals.pop(view.seat)
    return own - sum(totals) / len(totals)


def winning_chance(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    return chance_with(projected_totals(position, view.carried, evaluation), position, view)


def chance_with(totals: list[float], position: Position, view: SeatView) -> float:
    """Roughly the viewer's chance of the match. The nearer its end, the more a lead decides."""
    own, highest = totals[view.seat], max(totals)
    tie_break = _TIE_BREAK * (own - sum(totals) / len(totals))
    if position.end and ends_match([int(each) for each in totals], view.target):
        return (own == highest) / totals.count(highest) + tie_break

    round_points, round_spread = round_scale(view.rules, view.players)
    to_target = ((view.target or highest) - highest) / round_points
    rounds_left = max(to_target + 0.5 if view.target else 0, 1 if position.end else _ROUND_LEFT)
    scale = round_spread * sqrt(rounds_left) / 1.7  # a logistic curve as wide as the normal one
    weights = [exp((each - highest) / scale) for each in totals]
    return weights[view.seat] / sum(weights) + tie_break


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
    last, is_exact = outcome(view, move, lead)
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
        for seat, points in enumerate(totals):
            self.totals[seat] += points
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
