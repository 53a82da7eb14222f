"""The four computer levels choose their moves here, and `choose_move` asks any of them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from games.engine import Move, Placement, Round, SeatView

from . import mellem
from .judging import advisable, judge
from .outlook import Outlook, outlooks
from .search import best_placement

# A strategy is asked only when a tile fits. The string seeds whatever randomness it needs.
Strategy = Callable[[SeatView, str], Placement]
_LET_AS_MELLEM = 0.15  # the share of Let's moves that are Mellem's


def let(view: SeatView, seed: str) -> Placement:
    rng = Random(seed)
    if rng.random() < _LET_AS_MELLEM:
        return mellem.choose(view, seed)
    return rng.choice(view.placements())


# Svær's weights are in points, and tuned against Mellem. Bonuses count as the rules score them.
# No other weights did measurably better with free or costly draws, or with one draw or many.
_TILE_SUM_WEIGHT = 0.5  # a heavy tile kept now is usually laid later, for the same points
_RISK_WEIGHT = 1.4
_REPLY_CHANCE_COST = 25.0
_REPLY_COST = 1.2
_PLAYABLE_WORTH = 12.0  # the first tile that still fits earns 40% of this, the next 24%, and so on
_VARIETY_WORTH = 1.0


def svaer(view: SeatView, seed: str) -> Placement:
    placements = view.placements()
    if len(placements) == 1:
        return placements[0]
    return max(outlooks(view, placements), key=_svaer_score).placement


def _svaer_score(outlook: Outlook) -> float:
    return (
        outlook.bonus.points
        + _TILE_SUM_WEIGHT * (outlook.points - outlook.bonus.points)
        - _RISK_WEIGHT * outlook.risk
        - _REPLY_CHANCE_COST * outlook.reply_chance
        - _REPLY_COST * outlook.replies
        + _PLAYABLE_WORTH * (1 - 0.6**outlook.playable)
        + _VARIETY_WORTH * outlook.variety
    )


def ekspert(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed)


def advise(view: SeatView, seed: str) -> Placement:
    """Return the move to show a person as a tip, which their review will also call the best."""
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
    """Return a move for the seat in turn. The same seed and position always give the same move."""
    return current.forced_action() or strategy(current.view(), f"{seed}/{len(current.events)}")
