"""The four computer levels choose their moves here, and `choose_move` asks any of them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from games.engine import Move, Placement, Round, SeatView

from . import mellem
from .judging import advisable, judge
from .outlook import Outlook, outlooks
from .search import best_placement

ATTENTIVE_SHARE = 0.15  # how often it counts the points first
# In points, tuned by self-play against Mellem. Bonuses count as the rules in force score them,
# and no other weights did measurably better with free or dear draws, or with one draw or many.
TILE_SUM_WEIGHT = 0.5  # a heavy tile kept now is usually laid later, for the same points
RISK_WEIGHT = 1.4
REPLY_CHANCE_COST = 25.0
REPLY_COST = 1.2
PLAYABLE_WORTH = 12.0  # the first tile that still fits earns 40% of this, the next 24%, and so on
VARIETY_WORTH = 1.0
# Asked only when a tile fits. The text seeds whatever randomness it needs.
Strategy = Callable[[SeatView, str], Placement]


def let(view: SeatView, seed: str) -> Placement:
    rng = Random(seed)
    if rng.random() < ATTENTIVE_SHARE:
        return mellem.choose(view, seed)
    return rng.choice(view.placements())


def svaer(view: SeatView, seed: str) -> Placement:
    placements = view.placements()
    if len(placements) == 1:
        return placements[0]
    return max(outlooks(view, placements), key=worth).placement


def worth(outlook: Outlook) -> float:
    return (
        outlook.bonus.points
        + TILE_SUM_WEIGHT * (outlook.points - outlook.bonus.points)
        - RISK_WEIGHT * outlook.risk
        - REPLY_CHANCE_COST * outlook.reply_chance
        - REPLY_COST * outlook.replies
        + PLAYABLE_WORTH * (1 - 0.6**outlook.playable)
        + VARIETY_WORTH * outlook.variety
    )


def ekspert(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed)


def advise(view: SeatView, seed: str) -> Placement:
    """The move to show a person, which is the one that their review will call the best."""
    candidates = advisable(view)
    return judge(view).best if len(candidates) > 1 and view.events else candidates[0]


class Level(NamedTuple):
    label: str
    choose: Strategy


LEVELS = {
    "let": Level("Let", let),
    "mellem": Level("Mellem", mellem.choose),
    "svaer": Level("Svær", svaer),
    "ekspert": Level("Ekspert", ekspert),
}


def choose_move(strategy: Strategy, current: Round, seed: object) -> Move:
    """The move for the seat in turn. The same seed and position always give the same move."""
    return current.forced_action() or strategy(current.view(), f"{seed}/{len(current.events)}")
