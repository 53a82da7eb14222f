"""These functions say what placements and endings earn under the rules in force, and who wins."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .rules import STANDARD, Blocked, Rules
from .tiles import SUM, TRIPLES, Tile, TileSet, total

TARGET = STANDARD.usual_target


class Bonus(NamedTuple):
    """A bonus is what a placement earns beyond its tile's sum."""

    points: int = 0
    hexagons: int = 0
    bridge: bool = False

    @property
    def is_shape(self) -> bool:
        """Tell whether this is a bridge or a hexagon, even if house rules give it no points."""
        return self.bridge or self.hexagons > 0


NO_BONUS = Bonus()


@cache
def shape_bonuses(bridge: int, hexagons: tuple[int, ...]) -> tuple[Bonus, tuple[Bonus, ...]]:
    """Return the bonus for a bridge, and those for closing no hexagon, one, two and three."""
    closing = (Bonus(points, hexagons=count) for count, points in enumerate((0, *hexagons)))
    return Bonus(bridge, bridge=True), tuple(closing)


def opening_bonus(tile: Tile, rules: Rules = STANDARD) -> Bonus:
    if not (rules.opening_bonus and TRIPLES >> tile & 1):
        return NO_BONUS
    return Bonus(rules.triple_bonus if SUM[tile] else rules.zeros_opening)


def closing_gains(hands: Sequence[TileSet], rules: Rules = STANDARD) -> list[int]:
    """Return what each seat gains when a round ends with these hands, blocked or not."""
    sums = [total(hand) for hand in hands]
    if 0 in hands:
        return going_out_gains(hands.index(0), sums, rules)
    return blocked_gains(sums, rules)


def going_out_gains(seat: int, sums: Sequence[int], rules: Rules = STANDARD) -> list[int]:
    """Return what each seat gains when `seat` goes out. `sums` are the hands', 0 for its own."""
    return [rules.going_out + sum(sums) if each == seat else 0 for each in range(len(sums))]


def blocked_gains(sums: Sequence[int], rules: Rules = STANDARD) -> list[int]:
    lowest = min(sums)
    others = sum(sums) - lowest
    gain = others - lowest * (len(sums) - 1 if rules.blocked is Blocked.DIFFERENCES else 1)
    return [gain if own == lowest else 0 for own in sums]


def sole_leader(totals: Sequence[int]) -> int | None:
    highest = max(totals)
    return totals.index(highest) if totals.count(highest) == 1 else None


def ends_match(totals: Sequence[int], target: int | None) -> bool:
    """Tell whether a round that ends on these totals is the last. With no target, it always is."""
    return target is None or (max(totals) >= target and sole_leader(totals) is not None)


def lead_of(scores: Sequence[int], seat: int) -> int:
    """Return the seat's lead over the best of the others."""
    return scores[seat] - max(score for other, score in enumerate(scores) if other != seat)
