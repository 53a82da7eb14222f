"""A deal gives the hands and the pool's order at the start of a round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from itertools import chain
from random import Random
from typing import Self

from .errors import InvalidDeal, quoted
from .rules import PLAYER_COUNTS, PLAYER_SPAN, STANDARD, Rules
from .tiles import BY_SPELLING, SPELLING, TILES, Tile


@dataclass(frozen=True, slots=True)
class Deal:
    hands: tuple[tuple[Tile, ...], ...]
    pool: tuple[Tile, ...]  # drawn from the front
    checked_by: InitVar[Rules] = STANDARD  # gives the size of the hands, and is not stored

    def __post_init__(self, checked_by: Rules) -> None:
        self.check_hands(checked_by)
        if sorted(self.order) != list(TILES):
            dealt = Counter(self.order)
            faults = [f"{SPELLING[t]} is dealt {dealt[t]} times" for t in TILES if dealt[t] > 1]
            faults += [f"{SPELLING[t]} is missing" for t in TILES if not dealt[t]]
            raise InvalidDeal(f"not a deal of the {len(TILES)} tiles: {', '.join(faults[:4])}")

    def check_hands(self, rules: Rules) -> None:
        size = _hand_size(len(self.hands), rules)
        for seat, hand in enumerate(self.hands):
            if len(hand) != size:
                raise InvalidDeal(f"seat {seat} is dealt {len(hand)} tiles, not {size}")

    @property
    def order(self) -> list[Tile]:
        """Return all tiles as they were dealt: each hand in turn, and then the pool."""
        return [*chain(*self.hands), *self.pool]

    @classmethod
    def from_order(cls, order: Sequence[Tile], players: int, rules: Rules = STANDARD) -> Self:
        size = _hand_size(players, rules)
        hands = tuple(tuple(order[seat * size : (seat + 1) * size]) for seat in range(players))
        return cls(hands, tuple(order[players * size :]), rules)

    @classmethod
    def shuffled(cls, players: int, rng: Random, rules: Rules = STANDARD) -> Self:
        order = list(TILES)
        rng.shuffle(order)
        return cls.from_order(order, players, rules)

    @classmethod
    def from_spellings(
        cls, hands: Sequence[Sequence[object]], pool: Sequence[object], rules: Rules = STANDARD
    ) -> Self:
        return cls(tuple(_tiles(hand) for hand in hands), _tiles(pool), rules)

    @classmethod
    def parse(cls, text: str, players: int, rules: Rules = STANDARD) -> Self:
        """Read a deal from the text that `str(deal)` gives."""
        return cls.from_order(_tiles(text.split()), players, rules)

    def __str__(self) -> str:
        return " ".join(SPELLING[tile] for tile in self.order)


def _hand_size(players: int, rules: Rules) -> int:
    if players not in PLAYER_COUNTS:
        raise InvalidDeal(f"a round takes {PLAYER_SPAN} hands, not {players}")
    return rules.hand_size(players)


def _tiles(spellings: Sequence[object]) -> tuple[Tile, ...]:
    tiles = []
    for spelling in spellings:
        if not isinstance(spelling, str) or spelling not in BY_SPELLING:
            raise InvalidDeal(
                f"{quoted(spelling)} is not a tile: expected text with three ascending "
                'numbers from 0 to 5, like "013"'
            )
        tiles.append(BY_SPELLING[spelling])
    return tuple(tiles)
