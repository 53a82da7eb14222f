"""Svær: looks one move further, at what it opens for the next player and keeps for itself."""

from games.engine import Placement, SeatView

from .outlook import Outlook, outlooks

# In points, tuned by self-play against Mellem. Bonuses count as the rules in force score them,
# and no other weights did measurably better with free or dear draws, or with one draw or many.
TILE_SUM_WEIGHT = 0.5  # a heavy tile kept now is usually laid later, for the same points
RISK_WEIGHT = 1.4
REPLY_CHANCE_COST = 25.0
REPLY_COST = 1.2
PLAYABLE_WORTH = 12.0  # the first tile that still fits earns 40% of this, the next 24%, and so on
VARIETY_WORTH = 1.0


def choose(view: SeatView, seed: str) -> Placement:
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
