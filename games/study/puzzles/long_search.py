"""A search too dear for a tap, which speaks only when one placement is far ahead of all others."""

from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.mellem import highest_scoring
from games.bots.sampling import samples
from games.engine import Placement, Position, SeatView
from games.engine.tiles import TILES

WIDE_MARGIN = 15  # points
SURE_AT = 4  # standard errors
TO_THE_END = len(TILES)
# Guesses at the hidden tiles, and placements played on each. The early stages only save time.
STAGES = ((10, 4), (40, 8), (100, TO_THE_END), (600, TO_THE_END))


def clear_costs(view: SeatView, seed: str, obvious: Placement) -> dict[Placement, int] | None:
    """What each placement loses, if one other than `obvious` leads at every stage."""
    guesses = samples(view, Random(seed))
    leader = None
    for count, depth in STAGES:
        fresh = list(islice(guesses, count))
        margins = {
            placement: [_margin(guess, placement, depth) for guess in fresh]
            for placement in view.placements()
        }
        leader = leader or max(margins, key=lambda placement: sum(margins[placement]))
        losses = {
            placement: [best - own for best, own in zip(margins[leader], results, strict=True)]
            for placement, results in margins.items()
            if placement != leader
        }
        if leader == obvious or min(map(fmean, losses.values())) < WIDE_MARGIN:
            return None
    if any(fmean(each) < SURE_AT * stdev(each) / sqrt(len(each)) for each in losses.values()):
        return None
    return {placement: round(fmean(losses.get(placement, [0]))) for placement in margins}


def _margin(guess: Position, first: Placement, depth: int) -> int:
    """The mover's lead after this placement and `depth` more, in which both play as Mellem."""
    position, seat = guess.copy(), guess.turn
    position.place(first.tile, first.cell)
    while depth and not position.end:
        if best := highest_scoring(position.table, position.hands[position.turn]):
            position.place(*best)
            depth -= 1
        else:
            position.draw_until_fit()
    return position.scores[seat] - position.scores[1 - seat]
