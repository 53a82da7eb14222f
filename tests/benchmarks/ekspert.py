"""How long Ekspert's decisions, a review and a best line take."""

from collections.abc import Callable
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter
from typing import TypeVar

from games.bots import choose_move, ekspert, judging, mellem
from games.bots.best_line import best_known
from games.bots.levels import Strategy
from games.engine import Deal, Placement, Round, SeatView

ROUNDS = 30

Result = TypeVar("Result")


def timed(times: list[float], work: Callable[..., Result], *arguments: object) -> Result:
    started = perf_counter()
    result = work(*arguments)
    times.append(1000 * (perf_counter() - started))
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


def review(finished: Round) -> list[judging.Mistake | None]:
    return [judging.judge(each) for each in judging.decisions(finished, 0)]


def flagged(verdicts: list[judging.Mistake | None]) -> str:
    return f"{sum(map(bool, verdicts))} of {len(verdicts)} choices flagged"


def main() -> None:
    times: list[float] = []

    def timed_ekspert(view: SeatView, seed: str) -> Placement:
        real_choice = view.events and len(view.placements()) > 1
        return timed(times if real_choice else [], ekspert.choose, view, seed)

    own_rounds = []
    for players in (2, 3, 4):
        times.clear()
        own_rounds += [played(timed_ekspert, players, seed) for seed in range(ROUNDS)]
        report(f"a real choice, {players} players", times)
    print("Ekspert's own play:", flagged([v for each in own_rounds for v in review(each)]))

    times.clear()
    rounds = [played(mellem.choose, 2, seed) for seed in range(ROUNDS)]
    print("Mellem's play:", flagged([v for each in rounds for v in timed(times, review, each)]))
    report("a review", times)

    times.clear()
    lines = [timed(times, best_known, each.deal) for each in rounds]
    report("a best line", times)
    print(f"its mean margin: {mean(line.scores[0] - line.scores[1] for line in lines):+.0f}")


if __name__ == "__main__":
    main()
