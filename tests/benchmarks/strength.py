"""Ekspert against the first Ekspert: matches won, and the processor time that each uses."""

import argparse
from collections import Counter
from time import process_time

from games.bots import ekspert
from games.bots.evaluation import Evaluation
from games.bots.leaves import HandFit, HandWorth, Shift
from games.bots.levels import Strategy
from games.bots.search import best_placement
from games.bots.selfplay import Entrant, tournament, wilson_interval
from games.engine import Placement, SeatView
from games.engine.presets import PRESETS

FIRST = Evaluation(
    "1",
    HandFit(
        HandWorth(
            by_size=(0, 26.5, 18, 8.5, 1.5, -3.5, *(-1.5 * size for size in range(6, 57))),
            per_pip=0.4,
            by_fitting=(0, 8, 12.5, 17, 22),
            about_to_go_out=(27, 38),
        ),
        per_draw_point=Shift(0.6, 0.2, 1.6),
        per_going_out_point=Shift(-0.05, 0.07, 0.8),
        one_draw=Shift(2.5, 1.2, 3),
        unlimited_draws=Shift(1.1, 0.4, 7.6),
    ),
    network=None,
)


def first_ekspert(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed, FIRST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=3001)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be at least 1")
    seconds: Counter[str] = Counter()

    def timed(name: str, strategy: Strategy) -> Entrant:
        def choose(view: SeatView, seed: str) -> Placement:
            started = process_time()
            placement = strategy(view, seed)
            seconds[name] += process_time() - started
            return placement

        return Entrant(name, choose)

    entrants = [timed("Ekspert", ekspert.choose), timed("the first", first_ekspert)]
    played = sum(
        1 for _ in tournament(entrants, options.matches, options.seed, PRESETS[options.rules])
    )
    for each in entrants:
        low, high = wilson_interval(each.wins, played)
        won = f"{each.wins / played:.1%} ({low:.1%} to {high:.1%}) of {played}"
        print(f"{each.name}: {won}, {seconds[each.name] / played:.3f} s a match")


if __name__ == "__main__":
    main()
