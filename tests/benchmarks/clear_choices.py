"""Writes the positions that guard Ekspert's strength, each with what its placements are worth.

The worth comes from Mellem's play to the round's end, so it owes nothing to the evaluation.
"""

import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean

from games.bots import choose_move, mellem
from games.bots.inference import sample_positions
from games.bots.playout import play_on, position_after
from games.engine import Deal, Placement, Round, SeatView
from games.engine.tiles import TILES

FILE = Path(__file__).parents[1] / "data" / "clear-choices.jsonl"
POSITIONS = {2: 40, 3: 20}  # by the number of players
CLEAR = 8  # points that Mellem's move loses


def leads(view: SeatView, guesses: int) -> dict[Placement, float]:
    def lead(scores: list[int]) -> float:
        return scores[view.seat] - (sum(scores) - scores[view.seat]) / (view.players - 1)

    drawn = list(islice(sample_positions(view, Random(guesses)), guesses))
    return {
        each: fmean(
            lead(play_on(position_after(guess, each), len(TILES)).scores) for guess in drawn
        )
        for each in view.placements()
    }


def clear_choices(players: int) -> Iterator[dict[str, object]]:
    """One turn is tried in each round. A bonus is left out: Mellem would take it next turn."""
    for seed in count():
        rng = Random(f"clear/{seed}")
        current = Round(Deal.shuffled(players, rng))
        for _ in range(rng.randrange(5, 45)):
            if not current.end:
                current.play(choose_move(mellem.choose, current, 0))
        view = current.view()
        if not 2 <= len(view.placements()) <= 5 or not view.pool_size:
            continue
        greedy = mellem.choose(view, "")
        if view.bonus(greedy).points:
            continue
        for guesses in (40, 600):  # a glance first, to save time
            worth = leads(view, guesses)
            costs = {str(each): round(max(worth.values()) - worth[each], 1) for each in worth}
            if costs[str(greedy)] < CLEAR:
                break
        else:
            moves = " ".join(map(str, current.moves))
            yield {"players": players, "deal": str(current.deal), "moves": moves, "costs": costs}


def main() -> None:
    found = (each for n, wanted in POSITIONS.items() for each in islice(clear_choices(n), wanted))
    FILE.write_text("".join(json.dumps(each) + "\n" for each in found))


if __name__ == "__main__":
    main()
