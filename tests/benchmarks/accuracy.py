"""What a review's accuracy says of each level, playing seat 0 against Mellem on the same deals."""

import argparse
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from games.bots import LEVELS, choose_move, judging, mellem
from games.engine import Deal, Round
from games.study.grades import MISTAKE_FROM, accuracy


def played(level: str, seed: int) -> Round:
    current = Round(Deal.shuffled(2, Random(f"accuracy/{seed}")))
    while not current.end:
        strategy = mellem.choose if current.turn else LEVELS[level].choose
        current.play(choose_move(strategy, current, seed))
    return current


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds = parser.parse_args().rounds
    seconds = []
    for level in LEVELS:
        figures, all_costs = [], []
        for seed in range(rounds):
            choices, started = judging.decisions(played(level, seed), 0), process_time()
            costs = [judging.costs(each)[each.played] for each in choices]
            seconds.append(process_time() - started)
            figures += [accuracy(costs)] if costs else []
            all_costs += costs
        spread, mistakes = stdev(figures), fmean(cost >= MISTAKE_FROM for cost in all_costs)
        print(
            f"{level:8} accuracy {fmean(figures):.1f} ± {1.96 * spread / len(figures) ** 0.5:.1f}, "
            f"one round's standard deviation {spread:.1f}, mistakes {mistakes:.1%} of "
            f"{len(all_costs)} choices",
            flush=True,
        )
    print(f"a review's CPU time: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
