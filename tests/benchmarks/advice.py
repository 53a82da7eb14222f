"""What each piece of advice on Strategi is worth. Writes the figures that the page shows.

Each experiment sets a player who follows one piece of advice against one who does not, and who is
otherwise the same. The same deals are played from both seats.
"""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random

from games.bots import mellem
from games.bots.levels import Strategy
from games.bots.outlook import variety
from games.bots.selfplay import Entrant, tournament
from games.engine import Placement, SeatView
from games.engine.grid import centrality
from games.engine.tiles import SUM

MATCHES = 4000
SEED = 11
RESULTS = Path(__file__).parents[2] / "trekant" / "pages" / "advice.json"


def by_worth(extra: Callable[[SeatView, Placement], float]) -> Strategy:
    """Mellem, with `extra` added to each placement's points."""

    def choose(view: SeatView, seed: str) -> Placement:
        placements = sorted(view.placements(), key=lambda p: centrality(p.cell))
        if len(placements) == 1:
            return placements[0]
        return max(placements, key=lambda p: (view.points(p) + extra(view, p), p.tile))

    return choose


def any_tile_but_bonuses_first(view: SeatView, seed: str) -> Placement:
    placements = view.placements()
    Random(seed).shuffle(placements)
    return max(placements, key=lambda p: view.bonus(p).points)


def heaviest_blind_to_bonuses(view: SeatView, seed: str) -> Placement:
    return max(view.placements(), key=lambda p: (SUM[p.tile], Random(f"{seed}{p}").random()))


def mixed_hand(view: SeatView, placement: Placement) -> float:
    return 2 * variety(view.hand & ~(1 << placement.tile))


def own_corners(view: SeatView, placement: Placement) -> float:
    return 4 * min((view.table_after(placement).fitting() & view.hand).bit_count(), 3)


EXPERIMENTS: dict[str, tuple[Strategy, Strategy]] = {
    "bonuses": (mellem.choose, heaviest_blind_to_bonuses),
    "heavy": (mellem.choose, any_tile_but_bonuses_first),
    "mixed": (by_worth(mixed_hand), mellem.choose),
    "corners": (by_worth(own_corners), mellem.choose),
}


def main() -> None:
    wins = {}
    for name, (follows, ignores) in EXPERIMENTS.items():
        follower = Entrant(name, follows)
        for _ in tournament([follower, Entrant("other", ignores)], MATCHES, SEED):
            pass
        wins[name] = follower.wins
        print(f"{name:8} {follower.wins / MATCHES:.1%}", flush=True)
    RESULTS.write_text(json.dumps({"matches": MATCHES, "wins": wins}, indent=2) + "\n")


if __name__ == "__main__":
    main()
