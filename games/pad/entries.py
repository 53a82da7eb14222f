"""What people tell the pad, and how it is spelled."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.engine.tiles import BY_SPELLING, SPELLING, SUM, Tile


class Mark(StrEnum):
    """What only the people at the table can see of a tile or a pass."""

    NONE = "none"
    BRIDGE = "bridge"
    HEXAGON = "hexagon"
    TWO_HEXAGONS = "hexagons2"
    THREE_HEXAGONS = "hexagons3"
    POOL_EMPTY = "empty"
    POOL_STOCKED = "stocked"


HEXAGONS = (Mark.HEXAGON, Mark.TWO_HEXAGONS, Mark.THREE_HEXAGONS)
TILE_MARKS = (Mark.BRIDGE, *HEXAGONS)
PASS_MARKS = (Mark.POOL_STOCKED, Mark.POOL_EMPTY)


class Laid(NamedTuple):
    seat: int
    tile: Tile
    mark: Mark = Mark.NONE


class Drew(NamedTuple):
    seat: int


class Passed(NamedTuple):
    seat: int
    mark: Mark = Mark.NONE  # without one, the pad's own count says whether the pool is empty


class GivenTurn(NamedTuple):
    seat: int


class Adjusted(NamedTuple):
    seat: int
    points: int


Holding = int | tuple[Tile, ...]  # a hand's sum, or its tiles


class Ended(NamedTuple):
    seat: int | None  # who went out; None when the round was blocked
    holdings: tuple[Holding, ...]

    @property
    def sums(self) -> list[int]:
        return [
            held if isinstance(held, int) else sum(SUM[tile] for tile in held)
            for held in self.holdings
        ]


Entry = Laid | Drew | Passed | GivenTurn | Adjusted | Ended


def spelled(entry: Entry) -> str:
    match entry:
        case Laid(seat, tile, mark):
            return f"tile {seat} {SPELLING[tile]} {mark}".removesuffix(f" {Mark.NONE}")
        case Drew(seat):
            return f"draw {seat}"
        case Passed(seat, mark):
            return f"pass {seat} {mark}".removesuffix(f" {Mark.NONE}")
        case GivenTurn(seat):
            return f"turn {seat}"
        case Adjusted(seat, points):
            return f"adjust {seat} {points:+}"
        case Ended(seat, holdings):
            how = "blocked" if seat is None else f"out {seat}"
            return " ".join([how, *map(_spelled_holding, holdings)])


def _spelled_holding(held: Holding) -> str:
    return f"={held}" if isinstance(held, int) else ",".join(SPELLING[tile] for tile in held)


@lru_cache(maxsize=4096)
def parse_entry(text: str) -> Entry:
    """The inverse of `spelled`."""
    match text.split():
        case ["tile", seat, tile, *marks]:
            return Laid(int(seat), BY_SPELLING[tile], *map(Mark, marks))
        case ["draw", seat]:
            return Drew(int(seat))
        case ["pass", seat, *marks]:
            return Passed(int(seat), *map(Mark, marks))
        case ["turn", seat]:
            return GivenTurn(int(seat))
        case ["adjust", seat, points]:
            return Adjusted(int(seat), int(points))
        case ["out", seat, *holdings]:
            return Ended(int(seat), tuple(map(_holding, holdings)))
        case ["blocked", *holdings]:
            return Ended(None, tuple(map(_holding, holdings)))
    raise ValueError(f"{text!r} is not an entry")


def _holding(text: str) -> Holding:
    return int(text[1:]) if text[0] == "=" else tuple(BY_SPELLING[t] for t in text.split(","))
