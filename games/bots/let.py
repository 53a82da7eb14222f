"""Let: a beginner, who mostly lays whatever fits."""

from random import Random

from games.engine import Placement, SeatView

from . import mellem

ATTENTIVE_SHARE = 0.15  # how often it counts the points first


def choose(view: SeatView, seed: str) -> Placement:
    rng = Random(seed)
    if rng.random() < ATTENTIVE_SHARE:
        return mellem.choose(view, seed)
    return rng.choice(view.placements())
