"""The processor time of Ekspert's decisions, a review and a best line."""

from collections.abc import Callable
from random import Random
from statistics import mean, median, quantiles
from time import process_time
from typing import TypeVar

from games.bots import choose_move, levels, mellem
from games.bots.best_line import best_known
from games.bots.levels import Strategy
from games.engine import Deal, Placement, Round, SeatView

ROUNDS = 30

Result = TypeVar("Result")


def timed(times: list[float], work: Callable[..., Result], *arguments: object) -> Result:
    started = process_time()
    result = work(*arguments)
    times.append(1000 * (process_time() - started))
    return result


def report(label: str, times: list[float]) -> None:
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    spread = f"median {median(times):.0f} ms, 95% under {p95:.0f}, at most {max(times):.0f}"
    print(f"{label}: {spread}, n={len(times)}")


def played(strategy: Strategy, players: int, seed: int) -> Round:
    current = Round(Deal.shuffled(players, Random(seed)))
    while not current.end:
        current.play(choose_move(mellem.choose if current.turn else strategy, current, seed))
    return current


def main() -> None:
    times: list[float] = []

    def timed_ekspert(view: SeatView, seed: str) -> Placement:
        real_choice = view.events and len(view.placements()) > 1
        return timed(times if real_choice else [], levels.ekspert, view, seed)

    for players in (2, 3, 4):
        times.clear()
        for seed in range(ROUNDS):
            played(timed_ekspert, players, seed)
        report(f"a real choice, {players} players", times)

    times.clear()
    rounds = [played(mellem.choose, 2, seed) for seed in range(ROUNDS)]
    lines = [timed(times, best_known, each.deal) for each in rounds]
    report("a best line", times)
    print(f"its mean margin: {mean(line.scores[0] - line.scores[1] for line in lines):+.0f}")


if __name__ == "__main__":
    main()
