"""Every number in the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from .tiles import SUM, TRIPLES, Tile, TileSet, total

HAND_SIZE = {2: 9, 3: 7, 4: 7}  # by number of players
TARGET = 400

TRIPLE_BONUS = 10
ZEROS_OPENING = 40
BRIDGE_BONUS = 40
HEXAGON_BONUS = 50
GOING_OUT_BONUS = 25

DRAW_COST = 5
PASS_COST = 10
MAX_DRAWS = 3


class Bonus(NamedTuple):
    """What a placement earns beyond its tile's sum."""

    points: int = 0
    hexagons: int = 0
    bridge: bool = False


NO_BONUS = Bonus()
BRIDGE = Bonus(BRIDGE_BONUS, bridge=True)
HEXAGONS = tuple(Bonus(HEXAGON_BONUS * count, hexagons=count) for count in range(4))


def opening_bonus(tile: Tile) -> Bonus:
    if not TRIPLES >> tile & 1:
        return NO_BONUS
    return Bonus(TRIPLE_BONUS if SUM[tile] else ZEROS_OPENING)


def closing_gains(hands: Sequence[TileSet]) -> list[int]:
    """What each seat gains as a round ends with these hands, by going out or by a block."""
    sums = [total(hand) for hand in hands]
    if 0 in hands:
        return [0 if hand else GOING_OUT_BONUS + sum(sums) for hand in hands]
    lowest = min(sums)
    gain = sum(sums) - lowest * len(sums)
    return [gain if own == lowest else 0 for own in sums]


def sole_leader(totals: Sequence[int]) -> int | None:
    highest = max(totals)
    return totals.index(highest) if totals.count(highest) == 1 else None


def ends_match(totals: Sequence[int], target: int | None) -> bool:
    """Whether a round that ends on these totals is the last. No target means a single round."""
    return target is None or (max(totals) >= target and sole_leader(totals) is not None)
