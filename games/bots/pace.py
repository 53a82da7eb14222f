"""This module plays rounds to measure how fast the totals grow under a set of rules."""

from functools import lru_cache
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from games.engine import Deal, Round, Rules
from games.engine.rules import PLAYER_COUNTS

ROUNDS = 200
LONG_MATCH = 30  # rounds; a standard match takes 3 to 5
# Players who block each other gain less than random ones, and the more so the higher the stakes.
CAUTION = 0.25  # of a round's spread


class Pace(NamedTuple):
    """A pace describes the points that are scored in one round."""

    gain: float  # the mean for a seat
    best: float  # the mean for the seat that scores most
    spread: float  # the standard deviation of the margin between two seats


@lru_cache(maxsize=256)
def pace(rules: Rules, players: int) -> Pace:
    """Measure the pace of players who lay a random tile that fits. The result never varies."""
    rng = Random(0)
    results = [_random_round(rules, players, rng) for _ in range(ROUNDS)]
    return Pace(
        gain=fmean(map(fmean, results)),
        best=fmean(map(max, results)),
        spread=pstdev([scores[0] - scores[1] for scores in results]),
    )


def may_drag_on(rules: Rules, target: int | None, players: int | None = None) -> bool:
    """Tell whether a match could be nearly endless. By default, every size of table is tried."""
    if target is None:
        return False
    paces = (pace(rules, count) for count in ([players] if players else PLAYER_COUNTS))
    return any((each.gain - CAUTION * each.spread) * LONG_MATCH < target for each in paces)


def _random_round(rules: Rules, players: int, rng: Random) -> list[int]:
    current = Round(Deal.shuffled(players, rng, rules), rules=rules)
    current.play(current.legal_moves()[0])
    position = current.position
    while not position.end:
        if placements := position.table.placements(position.hands[position.turn]):
            placement = rng.choice(placements)
            position.place(placement.tile, placement.cell)
        else:
            position.draw_until_fit()
    return position.scores
