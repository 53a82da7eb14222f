"""This module plays positions forward, and values where they lead.

A play-out goes a few placements on, with every seat as Mellem. An endgame, in which both hands are
known, is searched by alpha-beta. A forecast sums up either kind for one move.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from math import exp, inf, sqrt
from typing import NamedTuple

from games.engine import Placement, Position, SeatView
from games.engine.scoring import closing_gains, ends_match
from games.engine.tiles import SUM, TILES, total

from .evaluation import CURRENT, Evaluation, hand_value, round_scale
from .mellem import highest_scoring

_PLAYOUT_DEPTH = 8  # placements; going further adds more noise than knowledge
_ROUND_LEFT = 0.6  # the share of a round that an unfinished play-out is taken to leave
_TIE_BREAK = 1e-5  # for each point of lead, so that a decided match is still played well


def position_after(position: Position, placement: Placement) -> Position:
    following = position.copy()
    following.place(placement.tile, placement.cell)
    return following


def play_on(
    position: Position, placements: int = _PLAYOUT_DEPTH, bonuses: list[int] | None = None
) -> Position:
    """Let every seat play as Mellem. This changes the position, and adds to `bonuses` by seat."""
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
    """Return each seat's total, plus the value of its hand if the round is still on."""
    totals: list[float] = [a + b for a, b in zip(carried, position.scores, strict=True)]
    if not position.end:
        by_size, per_pip, by_fitting, about_to_go_out = hand_value(evaluation.hands, position.rules)
        fitting = position.table.fitting()
        for seat, hand in enumerate(position.hands):
            size, fits = hand.bit_count(), (hand & fitting).bit_count()
            totals[seat] += by_size[size] + per_pip * total(hand) + by_fitting[min(fits, 4)]
            if size == fits == 1:
                totals[seat] += about_to_go_out[seat == position.turn]
    return totals


def lead(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    """Return the viewer's projected lead over the average opponent."""
    totals = projected_totals(position, view.carried, evaluation)
    own = totals.pop(view.seat)
    return own - sum(totals) / len(totals)


def winning_chance(position: Position, view: SeatView, evaluation: Evaluation = CURRENT) -> float:
    return chance_from_totals(projected_totals(position, view.carried, evaluation), position, view)


def chance_from_totals(totals: list[float], position: Position, view: SeatView) -> float:
    """Estimate the viewer's chance to win the match. A lead decides more the nearer the end is."""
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


_ENDGAME_BUDGET = 3000  # placements tried; about as long as a sampling search
_ValueFunction = Callable[[Position, SeatView], float]


def hands_are_known(view: SeatView) -> bool:
    return view.players == 2 and view.pool_size == 0


def best_endgame_placement(
    view: SeatView, candidates: list[Placement], value: _ValueFunction
) -> Placement:
    return _EndgameSearch(view, value).deepen(candidates)[0]


def endgame_outcome(
    view: SeatView, placement: Placement, value: _ValueFunction
) -> tuple[Position, bool]:
    """Return the final position after a placement, and whether the search was exact."""
    search = _EndgameSearch(view, value)
    return search.deepen([placement])[1], search.exact


class _OutOfBudget(Exception):
    pass


class _EndgameSearch:
    """This search deepens until it is exact or over budget. Mellem plays on past its depth."""

    def __init__(self, view: SeatView, value: _ValueFunction) -> None:
        self.view, self.value = view, value
        hands = [view.hand if seat == view.seat else view.unseen for seat in range(2)]
        self.root = Position(view.table, hands, (), list(view.scores), view.turn)
        self.spent = 0
        self.exact = False

    def deepen(self, candidates: list[Placement]) -> tuple[Placement, Position]:
        best = candidates[0], self.root
        depth = 0
        while not self.exact:
            self.exact = True
            found, alpha = best, -inf
            try:
                for placement in sorted(candidates, key=lambda each: each != best[0]):
                    result, last = self._minimax(
                        position_after(self.root, placement), depth, alpha, inf
                    )
                    if result > alpha:
                        found, alpha = (placement, last), result
            except _OutOfBudget:
                self.exact = False
                break
            best = found
            depth += 2
        return best

    def _minimax(
        self, position: Position, depth: int, alpha: float, beta: float
    ) -> tuple[float, Position]:
        """Return the value, and the final position behind it if it lies between the bounds."""
        self.spent += 1
        if position.end:
            return self.value(position, self.view), position
        table = position.table
        if depth == 0:
            self.exact = False
            laid = len(table.tiles)
            play_on(position, len(TILES))
            self.spent += (len(table.tiles) - laid) // 2  # no copying, so they are cheaper
            return self.value(position, self.view), position
        if self.spent > _ENDGAME_BUDGET:
            raise _OutOfBudget

        placements = table.placements(position.hands[position.turn])
        if not placements:
            position.pass_turn()
            return self._minimax(position, depth, alpha, beta)
        placements.sort(key=lambda p: -SUM[p.tile] - table.bonus(p.cell).points)
        own_turn, chosen = position.turn == self.view.seat, position
        for placement in placements:
            result, last = self._minimax(
                position_after(position, placement), depth - 1, alpha, beta
            )
            if own_turn and result > alpha:
                alpha, chosen = result, last
            elif not own_turn and result < beta:
                beta, chosen = result, last
            if alpha >= beta:
                break
        return alpha if own_turn else beta, chosen


class Source(Enum):
    """A source is a part of the game in which points are won or lost."""

    OWN_BONUSES = auto()
    THEIR_BONUSES = auto()
    OWN_TILES = auto()  # those laid, less draws and passes, and the prospects of the rest
    THEIR_TILES = auto()
    ENDING = auto()  # going out, or the lightest hand in a block


class Forecast(NamedTuple):
    leads: list[float]  # one for each guess at the hidden tiles
    sources: dict[Source, float]  # they add up to the mean lead
    line: tuple[Placement, ...] = ()  # the rest of the round at best play, where that is certain


def forecast_by_playouts(view: SeatView, move: Placement, guesses: Sequence[Position]) -> Forecast:
    tally = _Tally(view)
    for guess in guesses:
        position = guess.copy()
        tally.bonuses[view.seat] += position.place(move.tile, move.cell).points
        tally.add(play_on(position, bonuses=tally.bonuses))
    return Forecast(tally.leads, tally.sources())


def forecast_endgame(view: SeatView, move: Placement) -> Forecast:
    """Forecast a move by search, in an endgame where both hands are known."""
    last, is_exact = endgame_outcome(view, move, lead)
    line = tuple(last.table.laid()[len(view.table.tiles) :])
    tally, table = _Tally(view), view.table.copy()
    for each in line:
        seat = view.seat if view.hand >> each.tile & 1 else 1 - view.seat
        tally.bonuses[seat] += table.bonus(each.cell).points
        table.lay(each.tile, each.cell)
    tally.add(last)
    return Forecast(tally.leads, tally.sources(), line if is_exact else ())


class _Tally:
    """A tally sums each seat's points over the positions where lines of play stop."""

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
        """Return what the seat's own points add to its lead, and what the average opponent's do."""
        own = points[self.view.seat]
        return own, (own - sum(points)) / (len(points) - 1)
