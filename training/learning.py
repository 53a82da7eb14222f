"""Rounds that the network plays against itself, and what each position in them proved worth."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.inference import after_laying, gather_clues
from games.bots.network import (
    CAPS,
    ROWS,
    STEPS_A_POINT,
    TILE_INPUTS,
    UNITS,
    Appraisal,
    Features,
    Network,
    appraise_moves,
    appraise_stuck,
    miss,
)
from games.engine import Deal, Round

TRACE = 0.7  # the λ of TD(λ): how far a lesson looks past the seat's next turn
EXPLORING = 0.04  # the share of moves made at random, so that bad positions are seen too
ROUNDS_A_BATCH = 500
# Playing costs far more than learning, so each new batch is learnt with some recent ones.
REMEMBERED, REPEATED = 60, 3
LESSONS_A_STEP = 512
FIRST_RATE, LAST_RATE = 0.02, 0.0005  # in points
Floats = NDArray[np.float32]
Weights = list[list[int]]
_SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)
# A count of three turns on its first three inputs, so neighbouring counts share what they learn.
_COUNT_OF_INPUT = np.repeat(np.arange(len(CAPS)), CAPS)
_STEP_OF_INPUT = np.concatenate([np.arange(cap, dtype=np.uint8) for cap in CAPS])


class Lesson(NamedTuple):
    features: Features
    to_come: float


class _Turn(NamedTuple):
    reached: Appraisal
    best_lead: float  # above the one reached when the move was a random one


def lessons_of_a_round(network: Network, rng: Random) -> list[Lesson]:
    opened = Round(Deal.shuffled(2, rng))
    opened.play(opened.legal_moves()[0])
    position, clues = opened.position, gather_clues(opened.view())
    turns: tuple[list[_Turn], list[_Turn]] = [], []
    while not position.end:
        seat = position.turn
        if moves := appraise_moves(position, clues[1 - seat], network):
            best = max(moves, key=lambda move: moves[move].lead)
            move = rng.choice(list(moves)) if rng.random() < EXPLORING else best
            turns[seat].append(_Turn(moves[move], moves[best].lead))
            position = moves[move].position
            clues[seat] = after_laying(clues[seat], move[0])
        else:
            stuck = appraise_stuck(position, clues[1 - seat], network)
            turns[seat].append(_Turn(stuck, stuck.lead))
            clues[seat] = miss(position, clues[seat])
    margin = position.scores[0] - position.scores[1]
    return _looking_back(turns[0], margin) + _looking_back(turns[1], -margin)


def _looking_back(turns: list[_Turn], final_lead: float) -> list[Lesson]:
    lessons, outcome = [], final_lead
    for reached, best_lead in reversed(turns):
        surprise = outcome - reached.lead
        if reached.features:
            lessons.append(Lesson(reached.features, reached.to_come + surprise))
        # What followed a random move says nothing of the turns before it.
        outcome = best_lead + (TRACE * surprise if reached.lead == best_lead else 0)
    return lessons


class Batch(NamedTuple):
    counts: NDArray[np.uint8]
    tiles: NDArray[np.uint8]
    to_come: Floats


def play_batch(weights: Weights, rng: Random) -> Batch:
    network = Network(weights)
    lessons = [each for _ in range(ROUNDS_A_BATCH) for each in lessons_of_a_round(network, rng)]
    tiles = np.zeros((len(lessons), TILE_INPUTS), np.uint8)
    for row, lesson in zip(tiles, lessons, strict=True):
        row[lesson.features[1]] = 1
    counts = np.array([lesson.features[0] for lesson in lessons], np.uint8)
    return Batch(counts, tiles, np.array([lesson.to_come for lesson in lessons], np.float32))


def inputs(counts: NDArray[np.uint8], tiles: NDArray[np.uint8]) -> Floats:
    """In the order of the network's rows."""
    always = np.ones((len(counts), 1), np.uint8)
    return np.hstack([always, counts[:, _COUNT_OF_INPUT] > _STEP_OF_INPUT, tiles], dtype=np.float32)


def train(rounds: int, seed: int) -> Iterator[tuple[Weights, float]]:
    """After each batch, the weights and the root mean square of their errors, in points."""
    deals, rng = Random(f"training/{seed}"), np.random.default_rng(seed)
    learner = _Learner(rng.normal(0, 0.15, (ROWS, UNITS)).astype(np.float32))
    weights = learner.rounded()
    batch = play_batch(weights, deals)
    usual = inputs(batch.counts, batch.tiles).mean(axis=0)
    learner.centre_on(usual)
    recent: deque[Batch] = deque(maxlen=REMEMBERED)
    for rate in np.geomspace(FIRST_RATE, LAST_RATE, max(rounds // ROUNDS_A_BATCH, 1)).tolist():
        recent.append(play_batch(weights, deals))
        error = learner.study(recent[-1], rate, rng)
        for index in rng.integers(len(recent), size=REPEATED):
            learner.study(recent[index], rate, rng)
        weights = learner.rounded()
        yield weights, error


class _Learner:
    """Adam on the squared error."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self.centre = np.zeros(ROWS, np.float32)
        self.momentum, self.energy = np.zeros_like(weights), np.ones_like(weights)

    def centre_on(self, usual: Floats) -> None:
        """Inputs that are nearly always on would otherwise all pull the same way."""
        self.centre[1:] = usual[1:]

    def study(self, batch: Batch, rate: float, rng: np.random.Generator) -> float:
        order = rng.permutation(len(batch.to_come))
        errors = [
            self._step(inputs(batch.counts[some], batch.tiles[some]), batch.to_come[some], rate)
            for some in np.array_split(order, len(order) // LESSONS_A_STEP)
        ]
        return float(np.sqrt(np.mean(errors)))

    def _step(self, given: Floats, wanted: Floats, rate: float) -> float:
        given -= self.centre
        units = np.maximum(given @ self.weights, 0)
        error = units @ _SIGNS - wanted
        slope = given.T @ ((units > 0) * _SIGNS * error[:, None]) / len(given)
        self.momentum += 0.1 * (slope - self.momentum)
        self.energy += 0.005 * (slope * slope - self.energy)
        self.weights -= rate * self.momentum / (np.sqrt(self.energy) + 0.01)
        return float(np.mean(error * error))

    def rounded(self) -> Weights:
        steps = np.rint(self.weights * STEPS_A_POINT)
        steps[0] -= np.rint(self.centre @ steps)
        weights: Weights = steps.astype(int).tolist()
        return weights
