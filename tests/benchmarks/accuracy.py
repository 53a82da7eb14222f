"""What a review's accuracy says of each level, playing seat 0 against Mellem on the same deals."""

import argparse
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from games.bots import LEVELS, choose_move, judging, mellem
from games.bots.levels import Strategy
from games.engine import Deal, Round

from .servers import set_up_django

STRATEGIES: dict[str, Strategy] = {
    "random": lambda view, seed: Random(seed).choice(view.placements()),
    **{name: level.choose for name, level in LEVELS.items()},
}


def played(strategy: Strategy, seed: str) -> Round:
    current = Round(Deal.shuffled(2, Random(f"accuracy/{seed}")))
    while not current.end:
        current.play(choose_move(mellem.choose if current.turn else strategy, current, seed))
    return current


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    set_up_django()
    from games.study.reviews import Grade, accuracy

    seconds = []
    for name, strategy in STRATEGIES.items():
        figures, all_grades = [], []
        for number in range(options.rounds):
            choices = judging.decisions(played(strategy, f"{options.seed}/{number}"), 0)
            started = process_time()
            grades = [Grade.of(each, judging.judge(each.view)) for each in choices]
            seconds.append(process_time() - started)
            if (figure := accuracy(grades)) is not None:
                figures.append(figure)
            all_grades += grades
        spread, mistakes = stdev(figures), fmean(each.is_mistake for each in all_grades)
        print(
            f"{name:8} accuracy {fmean(figures):.1f} ± {1.96 * spread / len(figures) ** 0.5:.1f} "
            f"in {len(figures)} rated rounds, of which {figures.count(100)} at 100, "
            f"one round's standard deviation {spread:.1f}, mistakes {mistakes:.1%} of "
            f"{len(all_grades)} choices",
            flush=True,
        )
    print(f"a review's CPU time: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
