"""An outlook is what Svær sees one placement ahead, by counting tiles and with no search."""

from typing import NamedTuple

from games.engine import Placement, SeatView
from games.engine.scoring import Bonus
from games.engine.tiles import ROTATIONS, TileSet, members

from .inference import HandKnowledge, chance_of_holding, infer_hands


class Outlook(NamedTuple):
    placement: Placement
    points: int
    bonus: Bonus
    playable: int  # how many of the tiles left in hand fit afterwards
    variety: int  # how many different edges they have
    risk: float  # the bonus points that the next player can expect
    reply_chance: float  # that the next player holds a tile that fits
    replies: int  # unseen tiles that fit afterwards


def variety(hand: TileSet) -> int:
    """Count how many of the 36 possible edges a hand can lay a tile against."""
    return len({numbers[:2] for tile in members(hand) for numbers in ROTATIONS[tile]})


def outlooks(view: SeatView, placements: list[Placement]) -> list[Outlook]:
    next_hand = infer_hands(view)[(view.seat + 1) % view.players]
    return [_outlook(view, placement, next_hand) for placement in placements]


def _outlook(view: SeatView, placement: Placement, next_hand: HandKnowledge) -> Outlook:
    table = view.table_after(placement)
    hand = view.hand & table.unlaid
    fitting = table.fitting()
    risk = 0.0
    for wanted, bonus in table.bonuses():
        if bonus.points and not wanted & hand:
            risk += bonus.points * chance_of_holding(next_hand, wanted)
    return Outlook(
        placement=placement,
        points=view.points(placement),
        bonus=view.bonus(placement),
        playable=(hand & fitting).bit_count(),
        variety=variety(hand),
        risk=risk,
        reply_chance=chance_of_holding(next_hand, fitting),
        replies=(fitting & view.unseen).bit_count(),
    )
