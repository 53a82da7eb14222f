"""Computer players meet in matches here, with the luck of the deal evened out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import perf_counter

from games.engine import STANDARD, Deal, Match, Placement, Rules, SeatView
from games.engine.scoring import TARGET

from .levels import Strategy, choose_move

MOST_ROUNDS = 100  # under some house rules the totals never reach the target


@dataclass
class Entrant:
    name: str
    strategy: Strategy
    wins: int = 0
    decisions: int = 0  # turns in which it placed a tile
    seconds: float = 0.0

    def choose(self, view: SeatView, seed: str) -> Placement:
        started = perf_counter()
        placement = self.strategy(view, seed)
        self.seconds += perf_counter() - started
        self.decisions += 1
        return placement


def play_match(
    strategies: Sequence[Strategy],
    seed: object,
    rules: Rules = STANDARD,
    target: int | None = TARGET,
) -> Match:
    """Play one match, and leave it unfinished after MOST_ROUNDS. The seed fixes its deals."""
    deals = Random(f"deals/{seed}")
    match = Match(target, rules)
    while not match.is_over and len(match.rounds) < MOST_ROUNDS:
        current = match.start_round(Deal.shuffled(len(strategies), deals, rules))
        bot_seed = f"bots/{seed}/{len(match.rounds)}"
        while not current.end:
            current.play(choose_move(strategies[current.turn], current, bot_seed))
    return match


def tournament(
    entrants: Sequence[Entrant],
    matches: int,
    seed: int,
    rules: Rules = STANDARD,
    target: int | None = TARGET,
) -> Iterator[tuple[Match, list[Entrant]]]:
    """Yield each match with its seating. Every series of deals is played once from each seat."""
    for number in range(matches):
        series, shift = divmod(number, len(entrants))
        seated = [*entrants[shift:], *entrants[:shift]]
        match = play_match(
            [entrant.choose for entrant in seated], f"{seed}/{series}", rules, target
        )
        if match.winner is not None:
            seated[match.winner].wins += 1
        yield match, seated


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """Return the 95% confidence interval for a win rate."""
    z = 1.96
    centre = (wins + z * z / 2) / (matches + z * z)
    half = z * sqrt(wins * (matches - wins) / matches + z * z / 4) / (matches + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)
