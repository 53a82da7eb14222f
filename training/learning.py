"""The network is trained by TD(λ) on rounds that it plays against itself."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.inference import after_laying, draw_or_pass, infer_exclusions
from games.bots.network import (
    CAPS,
    ROWS,
    STEPS_A_POINT,
    TILE_INPUTS,
    UNITS,
    Estimate,
    Features,
    Network,
    estimate_moves,
    estimate_stuck,
)
from games.engine import Deal, Round

_LAMBDA = 0.7  # the λ of TD(λ): how far a target looks past the seat's next turn
_EXPLORATION = 0.04  # the share of moves made at random, so that bad positions are seen too
_Turn = tuple[Estimate, float]  # what the move reached, and the lead that the best move would give


class Example(NamedTuple):
    features: Features
    to_come: float


def examples_from_round(network: Network, rng: Random) -> list[Example]:
    opened = Round(Deal.shuffled(2, rng))
    opened.play(opened.legal_moves()[0])
    position, excluded = opened.position, infer_exclusions(opened.view())
    turns: tuple[list[_Turn], list[_Turn]] = [], []
    while not position.end:
        seat = position.turn
        if moves := estimate_moves(position, excluded[1 - seat], network):
            best = max(moves, key=lambda move: moves[move].lead)
            move = rng.choice(list(moves)) if rng.random() < _EXPLORATION else best
            turns[seat].append((moves[move], moves[best].lead))
            position = moves[move].position
            excluded[seat] = after_laying(excluded[seat], move[0])
        else:
            stuck = estimate_stuck(position, excluded[1 - seat], network)
            turns[seat].append((stuck, stuck.lead))
            excluded[seat] = draw_or_pass(position, excluded[seat])
    margin = position.scores[0] - position.scores[1]
    return _td_targets(turns[0], margin) + _td_targets(turns[1], -margin)


def _td_targets(turns: list[_Turn], final_lead: float) -> list[Example]:
    examples, outcome = [], final_lead
    for reached, best_lead in reversed(turns):
        error = outcome - reached.lead
        if reached.features:
            examples.append(Example(reached.features, reached.to_come + error))
        # What followed a random move says nothing of the turns before it.
        outcome = best_lead + (_LAMBDA * error if reached.lead == best_lead else 0)
    return examples


ROUNDS_A_BATCH = 500
# Playing costs far more than learning, so each new batch is learnt with some recent ones.
_BATCHES_KEPT, _BATCHES_REPLAYED = 60, 3
_EXAMPLES_A_STEP = 512
_FIRST_RATE, _LAST_RATE = 0.02, 0.0005  # in points
_Floats = NDArray[np.float32]
_Weights = list[list[int]]
_SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)
# A count of three turns on its first three inputs, so neighbouring counts share what they learn.
_COUNT_OF_INPUT = np.repeat(np.arange(len(CAPS)), CAPS)
_STEP_OF_INPUT = np.concatenate([np.arange(cap, dtype=np.uint8) for cap in CAPS])


def train(rounds: int, seed: int) -> Iterator[tuple[_Weights, float]]:
    """Yield, after each batch, the weights and the root mean square of their errors in points."""
    deals, rng = Random(f"training/{seed}"), np.random.default_rng(seed)
    learner = _Learner(rng.normal(0, 0.15, (ROWS, UNITS)).astype(np.float32))
    weights = learner.rounded()
    batch = _play_batch(weights, deals)
    usual = _inputs(batch.counts, batch.tiles).mean(axis=0)
    learner.centre_on(usual)
    recent: deque[_Batch] = deque(maxlen=_BATCHES_KEPT)
    for rate in np.geomspace(_FIRST_RATE, _LAST_RATE, max(rounds // ROUNDS_A_BATCH, 1)).tolist():
        recent.append(_play_batch(weights, deals))
        error = learner.learn(recent[-1], rate, rng)
        for index in rng.integers(len(recent), size=_BATCHES_REPLAYED):
            learner.learn(recent[index], rate, rng)
        weights = learner.rounded()
        yield weights, error


class _Batch(NamedTuple):
    counts: NDArray[np.uint8]
    tiles: NDArray[np.uint8]
    to_come: _Floats


def _play_batch(weights: _Weights, rng: Random) -> _Batch:
    network = Network(weights)
    examples = [each for _ in range(ROUNDS_A_BATCH) for each in examples_from_round(network, rng)]
    tiles = np.zeros((len(examples), TILE_INPUTS), np.uint8)
    for row, example in zip(tiles, examples, strict=True):
        row[example.features[1]] = 1
    counts = np.array([example.features[0] for example in examples], np.uint8)
    return _Batch(counts, tiles, np.array([example.to_come for example in examples], np.float32))


def _inputs(counts: NDArray[np.uint8], tiles: NDArray[np.uint8]) -> _Floats:
    """Return one row of inputs for each example, in the order of the network's weights."""
    always = np.ones((len(counts), 1), np.uint8)
    return np.hstack([always, counts[:, _COUNT_OF_INPUT] > _STEP_OF_INPUT, tiles], dtype=np.float32)


class _Learner:
    """The learner minimises the squared error with the Adam optimiser."""

    def __init__(self, weights: _Floats) -> None:
        self.weights = weights
        self.centre = np.zeros(ROWS, np.float32)
        self.momentum, self.mean_square = np.zeros_like(weights), np.ones_like(weights)

    def centre_on(self, usual: _Floats) -> None:
        """Centre the inputs, or those that are nearly always on would all pull the same way."""
        self.centre[1:] = usual[1:]

    def learn(self, batch: _Batch, rate: float, rng: np.random.Generator) -> float:
        order = rng.permutation(len(batch.to_come))
        errors = [
            self._step(_inputs(batch.counts[some], batch.tiles[some]), batch.to_come[some], rate)
            for some in np.array_split(order, len(order) // _EXAMPLES_A_STEP)
        ]
        return float(np.sqrt(np.mean(errors)))

    def _step(self, given: _Floats, wanted: _Floats, rate: float) -> float:
        given -= self.centre
        units = np.maximum(given @ self.weights, 0)
        error = units @ _SIGNS - wanted
        gradient = given.T @ ((units > 0) * _SIGNS * error[:, None]) / len(given)
        self.momentum += 0.1 * (gradient - self.momentum)
        self.mean_square += 0.005 * (gradient * gradient - self.mean_square)
        self.weights -= rate * self.momentum / (np.sqrt(self.mean_square) + 0.01)
        return float(np.mean(error * error))

    def rounded(self) -> _Weights:
        steps = np.rint(self.weights * STEPS_A_POINT)
        steps[0] -= np.rint(self.centre @ steps)
        weights: _Weights = steps.astype(int).tolist()
        return weights
