"""What a placement leads to, one move ahead. Svær decides by it."""

from typing import NamedTuple

from games.engine import Placement, SeatView
from games.engine.scoring import NO_BONUS, Bonus
from games.engine.tiles import ROTATIONS, TileSet, members

from .inference import HandKnowledge, chance_of_holding, infer_hands


class Outlook(NamedTuple):
    placement: Placement
    points: int
    bonus: Bonus
    playable: int  # how many of the tiles left in hand fit afterwards
    variety: int  # how many different edges they have
    own_bonus: Bonus  # the best that the hand could then earn
    exposed: Bonus  # the best that the next player might then earn
    risk: float  # the bonus points that the next player can expect
    reply_chance: float  # that the next player holds a tile that fits
    replies: int  # unseen tiles that fit afterwards


def variety(hand: TileSet) -> int:
    """How many of the 36 possible edges a hand can lay a tile against."""
    return len({numbers[:2] for tile in members(hand) for numbers in ROTATIONS[tile]})


def outlooks(view: SeatView, placements: list[Placement]) -> list[Outlook]:
    next_hand = infer_hands(view)[(view.seat + 1) % view.players]
    return [_outlook(view, placement, next_hand) for placement in placements]


def _outlook(view: SeatView, placement: Placement, next_hand: HandKnowledge) -> Outlook:
    table = view.table_after(placement)
    hand = view.hand & table.unlaid
    fitting = table.fitting()
    own_bonus = exposed = NO_BONUS
    risk = 0.0
    for wanted, bonus in table.bonuses():
        if not bonus.points:
            continue
        if wanted & hand:
            own_bonus = max(own_bonus, bonus)
        elif chance := chance_of_holding(next_hand, wanted):
            exposed = max(exposed, bonus)
            risk += bonus.points * chance
    return Outlook(
        placement=placement,
        points=view.points(placement),
        bonus=view.bonus(placement),
        playable=(hand & fitting).bit_count(),
        variety=variety(hand),
        own_bonus=own_bonus,
        exposed=exposed,
        risk=risk,
        reply_chance=chance_of_holding(next_hand, fitting),
        replies=(fitting & view.unseen).bit_count(),
    )
