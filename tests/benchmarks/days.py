"""The editor's deals, judged by players that it does not use, and what choosing one costs."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from daily import editor
from games.bots import LEVELS, choose_move, mellem
from games.bots.judging import decisions
from games.engine import DRAW, Deal, Placement, Round, SeatView


def at_random(view: SeatView, seed: str) -> Placement:
    return Random(seed).choice(view.placements())


def slipping(view: SeatView, seed: str) -> Placement:
    """Take the most points, except for one move in ten."""
    return (at_random if Random(f"slip/{seed}").random() < 0.1 else mellem.choose)(view, seed)


JUDGES = {
    "random": (at_random, 300),
    "greedy, slips": (slipping, 200),
    "Ekspert": (LEVELS["ekspert"].choose, 20),
}


def played(deal: Deal, strategy, seed: object) -> Round:
    current = Round(deal, target=None)
    while not current.end:
        current.play(choose_move(mellem.choose if current.turn else strategy, current, seed))
    return current


def screened(seed: str) -> Deal:
    """Shuffle as release 3 did, until Mellem and Svær have eight choices each, and Svær wins."""
    rng = Random(seed)
    while True:
        deal = Deal.shuffled(2, rng)
        plain, good = (played(deal, LEVELS[each].choose, "") for each in ("mellem", "svaer"))
        has_choices = all(len(decisions(each, 0)) >= 8 for each in (plain, good))
        if has_choices and editor.margin_of(good) > 0 and editor.starts_well(deal):
            return deal


WAYS = {
    "thorough": partial(editor.choose, heats=editor.THOROUGH),
    "quick": partial(editor.choose, heats=editor.QUICK),
    "screened": screened,
}


def judge(way: str, seed: str) -> tuple[float, dict[str, dict[str, float]]]:
    """Give the CPU seconds that one deal and its targets took, and each judge's figures on it."""
    started = process_time()
    targets = editor.targets_for(deal := WAYS[way](seed))
    seconds, figures, rivals = process_time() - started, {}, []
    for name, (strategy, times) in JUDGES.items():
        rounds = [played(deal, strategy, f"{name}/{each}") for each in range(times)]
        margins = [editor.margin_of(each) for each in rounds]
        rivals = rivals or margins
        own = [[event for event in each.events[1:] if event.seat == 0] for each in rounds]
        turns = fmean(sum(event.move is not DRAW for event in each) for each in own)
        figures[name] = {
            "ahead": fmean((a > b) + (a == b) / 2 for a, b in product(margins, rivals)),
            "choice": fmean(len(decisions(each, 0)) for each in rounds) / turns,
            "bonus": fmean(any(event.bonus.is_shape for event in each) for each in own),
            **{medal: fmean(m >= at for m in margins) for medal, at in targets._asdict().items()},
            "turns": turns,
            "moves": fmean(len(each.events) for each in rounds),
        }
    return seconds, figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", nargs="?", choices=WAYS, default="thorough")
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--seed", default="benchmark", help="the editor was not tuned on this one")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    seeds = [f"{options.seed}/{each}" for each in range(options.deals)]
    with ProcessPoolExecutor(options.processes) as pool:
        seconds, deals = zip(*pool.map(partial(judge, options.way), seeds), strict=True)
    print(f"choosing: median {median(seconds):.1f} s of CPU, slowest {max(seconds):.1f}")
    print("A medal's share includes better ones. ± is a standard error over the deals.")
    for name in JUDGES:
        columns = defaultdict(list)
        for figure, value in (each for deal in deals for each in deal[name].items()):
            columns[figure].append(value if figure in ("turns", "moves") else 100 * value)
        cells = (
            f"{figure} {fmean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"
            for figure, values in columns.items()
        )
        print(f"{name}: {', '.join(cells)}")


if __name__ == "__main__":
    main()
