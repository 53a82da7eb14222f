"""Choosing among placements by playing each forward on the same guesses at the hidden tiles."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from games.engine import Placement, Position, SeatView

from . import endgame
from .evaluation import CURRENT, Evaluation
from .lookahead import Lookahead, was_trained_for
from .playout import after, play_on, winning_chance
from .sampling import samples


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
    if endgame.is_open_book(view):
        return endgame.best_placement(view, candidates, worth)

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
