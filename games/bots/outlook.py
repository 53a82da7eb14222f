"""A seat judges the table that a placement leaves by looking and counting, with no search."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from games.engine import Placement, SeatView, Table
from games.engine.scoring import NO_BONUS, Bonus
from games.engine.tiles import ROTATIONS, Tile, TileSet, members

from .inference import HandKnowledge, chance_of_holding, infer_hands

LONGEST_RUN = 4  # a person plans no further, unless one more tile would empty the hand
Line = tuple[Placement, ...]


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


class Prize(NamedTuple):
    """A bonus, and the placements that lead to it. The last of them makes it."""

    bonus: Bonus = NO_BONUS
    line: Line = ()


def offers(table: Table, tiles: TileSet) -> list[Prize]:
    """The bonuses that one of these tiles can make at once, the largest first."""
    found = [
        Prize(bonus, (table.placement(wanted.bit_length() - 1, cell),))
        for cell, wanted in table.slots.items()
        if wanted & tiles & table.unlaid and (bonus := table.bonus(cell)).points
    ]
    return sorted(found, reverse=True)


def worth(some: list[Prize]) -> int:
    """Each tile can make only one of them."""
    return sum({each.line[-1].tile: each.bonus.points for each in sorted(some)}.values())


class Aftermath:
    def __init__(self, view: SeatView, move: Placement, next_hand: HandKnowledge) -> None:
        self.view, self.move, self.next_hand = view, move, next_hand
        self.table = view.table_after(move)
        self.hand = view.hand & self.table.unlaid
        self.fitting = self.table.fitting()
        self.own_offers = offers(self.table, self.hand)
        self.threats = offers(self.table, view.unseen)

    def one_slot_each(self, tiles: TileSet) -> Line:
        return tuple({each.tile: each for each in self.table.placements(tiles)}.values())

    @property
    def playable(self) -> Line:
        return self.one_slot_each(self.hand)

    @property
    def replies(self) -> TileSet:
        return self.fitting & self.view.unseen

    @property
    def reserved(self) -> Line:
        """Own tiles, each in a slot that no unseen tile fits."""
        slots, unseen = self.table.slots, self.view.unseen
        safe = (each for each in self.table.placements(self.hand) if not slots[each.cell] & unseen)
        return tuple({each.tile: each for each in safe}.values())

    @property
    def shut_out(self) -> int:
        """How many of the next player's tiles are known not to fit."""
        return sum(count for count, possible in self.next_hand if not possible & self.fitting)

    @cached_property
    def plans(self) -> list[Prize]:
        """Bonuses that take two own tiles."""
        return self._opened(self.hand, by=self.hand)

    @cached_property
    def invitations(self) -> list[Prize]:
        """Own bonuses that one unseen tile would open."""
        return self._opened(self.hand, by=self.view.unseen)

    @cached_property
    def dangers(self) -> list[Prize]:
        """Bonuses that one more tile, whoever lays it, would open to an unseen tile."""
        return self._opened(self.view.unseen, by=self.table.unlaid)

    def _opened(self, takers: TileSet, by: TileSet) -> list[Prize]:
        waiting = {each.line for each in offers(self.table, takers)}
        found = [
            Prize(bonus, (first, *line))
            for first, table in _steps(self.table, by)
            for bonus, line in offers(table, takers)
            if line not in waiting
        ]
        return sorted(found, reverse=True)

    @cached_property
    def quietest(self) -> tuple[int, Placement] | None:
        """The own move to follow with that lets the fewest unseen tiles fit, and how many."""
        following, unseen = _steps(self.table, self.hand), self.view.unseen
        counts = (((table.fitting() & unseen).bit_count(), move) for move, table in following)
        return min(counts, default=None)

    @cached_property
    def helpers(self) -> dict[Tile, Line]:
        """The unseen tiles that would give a slot to an own tile that has none, and how."""
        stuck = self.hand & ~self.fitting
        return {
            first.tile: (first, own)
            for first, table in _steps(self.table, self.view.unseen)
            for own in table.placements(stuck)
        }

    @cached_property
    def run(self) -> Line:
        """The most own tiles that can be laid one after another, if nobody gets in the way."""
        size = self.hand.bit_count()
        return _longest(self.table, self.hand, size if size <= LONGEST_RUN + 1 else LONGEST_RUN)


def _steps(table: Table, tiles: TileSet) -> Iterator[tuple[Placement, Table]]:
    for move in table.placements(tiles & table.unlaid):
        following = table.copy()
        following.lay(move.tile, move.cell)
        yield move, following


def _longest(table: Table, hand: TileSet, most: int) -> Line:
    best: Line = ()
    for move, following in _steps(table, hand) if most else ():
        best = max(best, (move, *_longest(following, hand, most - 1)), key=len)
        if len(best) == most:
            break
    return best
