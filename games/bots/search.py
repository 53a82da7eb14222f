"""Ekspert's search compares placements by playing each forward on the same guessed deals."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from games.engine import STANDARD, Placement, Position, SeatView
from games.engine.grid import Cell
from games.engine.tiles import Tile

from . import playout
from .evaluation import CURRENT, Evaluation
from .inference import Clues, after_laying, gather_clues, samples
from .mellem import highest_scoring
from .network import Network, appraise_moves, appraise_stuck, miss
from .playout import after, chance_with, play_on, projected_totals, winning_chance

MOST_CANDIDATES = 4
HOPELESS = 12  # points behind the best at first sight
FIRST_SIGHT = 0.3  # its share of a verdict, which steadies the few samples
_Plan = tuple[tuple[Tile, Cell] | None, float]  # the move if any, and the points to come after it


def was_trained_for(view: SeatView) -> bool:
    return view.players == 2 and view.rules == STANDARD


class Lookahead:
    """For one decision. The seat plays the network's move, and the other plays as Mellem."""

    def __init__(self, view: SeatView, network: Network, evaluation: Evaluation) -> None:
        self.view, self.network, self.evaluation = view, network, evaluation
        self.clues = gather_clues(view)[1 - view.seat]
        self.first_sight: dict[Placement, float] = {}
        self.plans: dict[object, _Plan] = {}  # many guesses lead to the same reply

    def shortlist(self, candidates: list[Placement], guess: Position) -> list[Placement]:
        """Those worth a closer look, the most promising first. Only they have a `chance`."""
        moves = appraise_moves(guess, self.clues, self.network)
        seen = {each: moves[each.tile, each.cell] for each in candidates}
        best = sorted(seen, key=lambda each: -seen[each].lead)[:MOST_CANDIDATES]
        self.first_sight = {
            each: self._chance_at(seen[each].position, seen[each].to_come)
            for each in best
            if seen[each].lead >= seen[best[0]].lead - HOPELESS
        }
        return list(self.first_sight)

    def chance(self, guess: Position, candidate: Placement) -> float:
        position = after(guess, candidate)
        later = self._chance_at(position, self._play_on(position))
        return FIRST_SIGHT * self.first_sight[candidate] + (1 - FIRST_SIGHT) * later

    def _play_on(self, position: Position) -> float:
        """Changes the position, and returns the points that the seat has still to gain there."""
        clues = _reply(position, self.clues)
        if self._must_draw(position):
            position.draw_until_fit()
        if not position.end and position.turn == self.view.seat:
            self._own_move(position, clues)
        clues = _reply(position, clues)
        return 0 if position.end else self._own_move(position, clues)

    def _must_draw(self, position: Position) -> bool:
        return not position.end and not position.table.fitting() & position.hands[self.view.seat]

    def _own_move(self, position: Position, clues: Clues) -> float:
        known = position.hands[self.view.seat], clues, *position.table.tiles.items()
        if known not in self.plans:
            self.plans[known] = self._plan(position, clues)
        move, to_come = self.plans[known]
        if move:
            position.place(*move)
        return to_come

    def _plan(self, position: Position, clues: Clues) -> _Plan:
        if moves := appraise_moves(position, clues, self.network):
            best = max(moves, key=lambda move: moves[move].lead)
            return best, moves[best].to_come
        return None, appraise_stuck(position, clues, self.network).to_come

    def _chance_at(self, position: Position, to_come: float) -> float:
        """The network gives the margin. The hands' fit adds how near the match is to its end."""
        totals = projected_totals(position, self.view.carried, self.evaluation)
        if not position.end:
            seat, scores, carried = self.view.seat, position.scores, self.view.carried
            margin = carried[seat] + scores[seat] - carried[1 - seat] - scores[1 - seat] + to_come
            middle = sum(totals) / 2
            totals[seat], totals[1 - seat] = middle + margin / 2, middle - margin / 2
        return chance_with(totals, position, self.view)


def _reply(position: Position, clues: Clues) -> Clues:
    """Play the other's whole turn, if the round is still on. Returns what is then known of them."""
    if position.end:
        return clues
    seat = position.turn
    move = highest_scoring(position.table, position.hands[seat])
    if not move:
        clues = miss(position, clues)
        move = highest_scoring(position.table, position.hands[seat])
    if not move:
        return clues
    position.place(*move)
    return after_laying(clues, move[0])


class Effort(NamedTuple):
    budget: int  # lines played: a count and not a clock, so that a decision can be repeated
    batch: int  # samples between two looks at who can be dropped
    drop_at: float  # standard errors behind the leader


PLAYOUTS = Effort(600, 24, 2.2)
LOOKAHEADS = Effort(120, 12, 1.9)


class Gap(NamedTuple):
    mean: float
    error: float  # the standard error of the mean


def gap(ahead: Sequence[float], behind: Sequence[float]) -> Gap:
    """Between two series of results on the same samples."""
    differences = [a - b for a, b in zip(ahead, behind, strict=True)]
    count = len(differences)
    mean = sum(differences) / count
    return Gap(mean, sqrt(sum((each - mean) ** 2 for each in differences)) / count)


def best_placement(
    view: SeatView, candidates: list[Placement], seed: str, evaluation: Evaluation = CURRENT
) -> Placement:
    if len(candidates) == 1 or not view.events:  # an opening's rotations are all equally good
        return candidates[0]
    worth = partial(winning_chance, evaluation=evaluation)
    if playout.is_open_book(view):
        return playout.best_placement(view, candidates, worth)

    guesses = samples(view, Random(seed))
    if was_trained_for(view):
        ahead = Lookahead(view, evaluation.network, evaluation)
        return _race(ahead.shortlist(candidates, next(guesses)), guesses, ahead.chance, LOOKAHEADS)

    def played_out(guess: Position, candidate: Placement) -> float:
        return worth(play_on(after(guess, candidate)), view)

    return _race(candidates, guesses, played_out, PLAYOUTS)


def _race(
    candidates: list[Placement],
    guesses: Iterator[Position],
    chance: Callable[[Position, Placement], float],
    effort: Effort,
) -> Placement:
    results: dict[Placement, list[float]] = {candidate: [] for candidate in candidates}
    budget, leader = effort.budget, candidates[0]
    while len(results) > 1 and (batch := min(effort.batch, budget // len(results))):
        budget -= batch * len(results)
        for guess in islice(guesses, batch):
            for candidate, chances in results.items():
                chances.append(chance(guess, candidate))
        leader = max(results, key=lambda candidate: sum(results[candidate]))
        results = {
            candidate: chances
            for candidate, chances in results.items()
            if candidate == leader or _within_reach(gap(results[leader], chances), effort)
        }
    return leader


def _within_reach(behind: Gap, effort: Effort) -> bool:
    return behind.mean <= effort.drop_at * behind.error
