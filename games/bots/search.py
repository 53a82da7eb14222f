"""Ekspert's search compares placements by playing each forward on the same sampled deals."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from games.engine import STANDARD, Placement, Position, SeatView
from games.engine.grid import Cell
from games.engine.tiles import Tile

from .evaluation import CURRENT, Evaluation
from .inference import Exclusions, after_laying, draw_or_pass, infer_exclusions, sample_positions
from .mellem import highest_scoring
from .network import Network, estimate_moves, estimate_stuck
from .playout import (
    best_endgame_placement,
    chance_from_totals,
    hands_are_known,
    play_on,
    position_after,
    projected_totals,
    winning_chance,
)


class _Effort(NamedTuple):
    budget: int  # lines played: a count and not a clock, so that a decision can be repeated
    batch: int  # samples between two checks for candidates to drop
    drop_at: float  # standard errors behind the leader


PLAYOUTS = _Effort(600, 24, 2.2)
_LOOKAHEADS = _Effort(120, 12, 1.9)


def best_placement(
    view: SeatView, candidates: list[Placement], seed: str, evaluation: Evaluation = CURRENT
) -> Placement:
    if len(candidates) == 1 or not view.events:  # an opening's rotations are all equally good
        return candidates[0]
    value = partial(winning_chance, evaluation=evaluation)
    if hands_are_known(view):
        return best_endgame_placement(view, candidates, value)

    guesses = sample_positions(view, Random(seed))
    if view.players == 2 and view.rules == STANDARD:  # the only game that the network knows
        ahead = Lookahead(view, evaluation.network, evaluation)
        return _race(ahead.shortlist(candidates, next(guesses)), guesses, ahead.chance, _LOOKAHEADS)

    def played_out(guess: Position, candidate: Placement) -> float:
        return value(play_on(position_after(guess, candidate)), view)

    return _race(candidates, guesses, played_out, PLAYOUTS)


def _race(
    candidates: list[Placement],
    guesses: Iterator[Position],
    chance: Callable[[Position, Placement], float],
    effort: _Effort,
) -> Placement:
    """Return the best candidate, dropping those that fall clearly behind as samples come in."""
    results: dict[Placement, list[float]] = {candidate: [] for candidate in candidates}
    budget, leader = effort.budget, candidates[0]
    while len(results) > 1 and (batch := min(effort.batch, budget // len(results))):
        budget -= batch * len(results)
        for guess in islice(guesses, batch):
            for candidate, chances in results.items():
                chances.append(chance(guess, candidate))
        leader = max(results, key=lambda candidate: sum(results[candidate]))
        for candidate in [each for each in results if each != leader]:
            gap, error = mean_gap(results[leader], results[candidate])
            if gap > effort.drop_at * error:
                del results[candidate]
    return leader


def mean_gap(ahead: Sequence[float], behind: Sequence[float]) -> tuple[float, float]:
    """Return the mean difference between results on the same samples, and its standard error."""
    differences = [a - b for a, b in zip(ahead, behind, strict=True)]
    count = len(differences)
    mean = sum(differences) / count
    return mean, sqrt(sum((each - mean) ** 2 for each in differences)) / count


_MOST_CANDIDATES = 4
_MOST_BEHIND = 12  # points behind the best candidate, by the network's first estimate
_FIRST_SHARE = 0.3  # that estimate's share of a candidate's chance; it steadies the few samples
_Plan = tuple[tuple[Tile, Cell] | None, float]  # the move if any, and the points to come after it


class Lookahead:
    """A look-ahead serves one decision. The seat plays by the network, and the other as Mellem."""

    def __init__(self, view: SeatView, network: Network, evaluation: Evaluation) -> None:
        self.view, self.network, self.evaluation = view, network, evaluation
        self.excluded = infer_exclusions(view)[1 - view.seat]
        self.first_chances: dict[Placement, float] = {}
        self.plans: dict[object, _Plan] = {}  # many guesses lead to the same reply

    def shortlist(self, candidates: list[Placement], guess: Position) -> list[Placement]:
        """Return the most promising candidates, best first. Only they can be given to `chance`."""
        moves = estimate_moves(guess, self.excluded, self.network)
        estimates = {each: moves[each.tile, each.cell] for each in candidates}
        best = sorted(estimates, key=lambda each: -estimates[each].lead)[:_MOST_CANDIDATES]
        self.first_chances = {
            each: self._chance_at(estimates[each].position, estimates[each].to_come)
            for each in best
            if estimates[each].lead >= estimates[best[0]].lead - _MOST_BEHIND
        }
        return list(self.first_chances)

    def chance(self, guess: Position, candidate: Placement) -> float:
        position = position_after(guess, candidate)
        later = self._chance_at(position, self._play_on(position))
        return _FIRST_SHARE * self.first_chances[candidate] + (1 - _FIRST_SHARE) * later

    def _play_on(self, position: Position) -> float:
        """Play the position on, and return the points that the seat has still to gain there."""
        excluded = _reply(position, self.excluded)
        if self._must_draw(position):
            position.draw_until_fit()
        if not position.end and position.turn == self.view.seat:
            self._own_move(position, excluded)
        excluded = _reply(position, excluded)
        return 0 if position.end else self._own_move(position, excluded)

    def _must_draw(self, position: Position) -> bool:
        return not position.end and not position.table.fitting() & position.hands[self.view.seat]

    def _own_move(self, position: Position, excluded: Exclusions) -> float:
        known = position.hands[self.view.seat], excluded, *position.table.tiles.items()
        if known not in self.plans:
            self.plans[known] = self._plan(position, excluded)
        move, to_come = self.plans[known]
        if move:
            position.place(*move)
        return to_come

    def _plan(self, position: Position, excluded: Exclusions) -> _Plan:
        if moves := estimate_moves(position, excluded, self.network):
            best = max(moves, key=lambda move: moves[move].lead)
            return best, moves[best].to_come
        return None, estimate_stuck(position, excluded, self.network).to_come

    def _chance_at(self, position: Position, to_come: float) -> float:
        """Return the chance to win, by the network's margin and the hands' projected totals."""
        totals = projected_totals(position, self.view.carried, self.evaluation)
        if not position.end:
            seat, scores, carried = self.view.seat, position.scores, self.view.carried
            margin = carried[seat] + scores[seat] - carried[1 - seat] - scores[1 - seat] + to_come
            middle = sum(totals) / 2
            totals[seat], totals[1 - seat] = middle + margin / 2, middle - margin / 2
        return chance_from_totals(totals, position, self.view)


def _reply(position: Position, excluded: Exclusions) -> Exclusions:
    """Play the other's whole turn, if the round is still on, and return their new exclusions."""
    if position.end:
        return excluded
    seat = position.turn
    move = highest_scoring(position.table, position.hands[seat])
    if not move:
        excluded = draw_or_pass(position, excluded)
        move = highest_scoring(position.table, position.hands[seat])
    if not move:
        return excluded
    position.place(*move)
    return after_laying(excluded, move[0])
