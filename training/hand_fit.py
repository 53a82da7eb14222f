"""Least squares on Mellem's self-play finds what a hand is worth, at any table and by any rules."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.evaluation import HandFit, HandValue, Shift, rule_steps
from games.bots.playout import play_on
from games.engine import STANDARD, Deal, Position, Round, Rules
from games.engine.tiles import TILES, total

_SMALL = 5  # up to this size, each size of hand has a figure of its own
_MOST_FITTING = 4
_PLAYERS = (2, 3, 4)  # the tables that the committed figures were fitted at
_SKIPPED = 8  # placements; a search never stops sooner

Matrix = NDArray[np.float64]


def fit_hands(rounds: int, seed: int) -> HandFit:
    """Fit the weights to this many rounds under standard rules, and as many under random ones."""
    rng = Random(f"hands/{seed}")
    features, _, to_come = _observe([STANDARD] * rounds, rng)
    standard = np.linalg.lstsq(features, to_come)[0]

    features, shifted, to_come = _observe([_random_rules(rng) for _ in range(rounds)], rng)
    shifts = np.linalg.lstsq(shifted, to_come - features @ standard)[0].reshape(4, 3).round(2)

    weights = standard.round(2).tolist()
    *small, per_tile, per_pip, one, two, three, more, waiting, in_turn, _ = weights
    large = [round(per_tile * size, 2) for size in range(_SMALL + 1, len(TILES) + 1)]
    return HandFit(
        HandValue((0, *small, *large), per_pip, (0, one, two, three, more), (waiting, in_turn)),
        *(Shift(*each) for each in shifts.tolist()),
    )


def _random_rules(rng: Random) -> Rules:
    return replace(
        STANDARD,
        draws=rng.choice([1, 3, None]),
        draw_cost=rng.randint(0, 20),
        going_out=rng.randint(0, 100),
    )


def _observe(rule_sets: list[Rules], rng: Random) -> tuple[Matrix, Matrix, Matrix]:
    """Return the hands' features, those that house rules shift, and the points still to come.

    Each is relative to the mean at its table, since only a lead matters.
    """
    features, shifted, to_come = [], [], []
    for rules in rule_sets:
        *during, ended = _positions(rules, rng)
        if not during:
            continue
        seen = _centred(np.array([_features(each) for each in during], float))
        features.append(seen[:, :-3])
        shifted.append(np.kron(rule_steps(rules), seen[:, -3:]))
        gains = np.subtract(ended.scores, [each.scores for each in during])
        to_come.append(_centred(gains[..., None])[:, 0])
    return np.concatenate(features), np.concatenate(shifted), np.concatenate(to_come)


def _centred(by_position_and_seat: Matrix) -> Matrix:
    centred: Matrix = by_position_and_seat - by_position_and_seat.mean(axis=1, keepdims=True)
    return centred.reshape(-1, centred.shape[2])


def _positions(rules: Rules, rng: Random) -> Iterator[Position]:
    """Play a round, and yield its position after every third placement and at the end."""
    opened = Round(Deal.shuffled(rng.choice(_PLAYERS), rng, rules), rules=rules)
    opened.play(opened.legal_moves()[0])
    position = play_on(opened.position, _SKIPPED + rng.randrange(3))
    while not position.end:
        yield position.copy()
        play_on(position, 3)
    yield position


def _features(position: Position) -> list[list[int]]:
    fitting, rows = position.table.fitting(), []
    for seat, hand in enumerate(position.hands):
        size, fits = hand.bit_count(), min((hand & fitting).bit_count(), _MOST_FITTING)
        going_out, in_turn = size == fits == 1, seat == position.turn
        rows.append(
            [
                *(size == each for each in range(1, _SMALL + 1)),
                size if size > _SMALL else 0,
                total(hand),
                *(fits == each for each in range(1, _MOST_FITTING + 1)),
                going_out and not in_turn,
                going_out and in_turn,
                in_turn,  # the same for all of a search's candidates, so it is fitted and left out
                *(size, fits, going_out),
            ]
        )
    return rows
