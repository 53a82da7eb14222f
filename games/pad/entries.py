"""An entry is one thing that people tell the pad, and the journal stores every tap that made one.

    k3v9x2mq7a tile 0 345
    p8d1c0ze4h fix k3v9x2mq7a tile 0 345 bridge
    w5n7b6ty2u undo

A row begins with its tap's id, and no row is ever changed. So a tap that arrives again is known,
however late, and even if it has been undone since. An entry goes by the id of the tap that made it.
"""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.engine.tiles import BY_SPELLING, SPELLING, SUM, Tile

Holding = int | tuple[Tile, ...]  # a hand's sum, or its tiles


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


def entry_text(entry: Entry) -> str:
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


class Change(NamedTuple):
    key: str
    before: Entry | None
    after: Entry | None
    is_undone: bool = False


class Journal:
    def __init__(self, text: str = "") -> None:
        self.rows: dict[str, str] = {}  # by the tap's id
        self.changed: Change | None = None  # by the latest tap, unless that added an entry
        self._entries: dict[str, Entry | None] = {}  # a removed one keeps its place, for an undo
        self._replaced: list[tuple[str, Entry | None]] = []
        for row in text.splitlines():
            tap, _, said = row.partition(" ")
            self._follow(tap, said)

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self.rows.items()))

    @property
    def entries(self) -> list[tuple[str, Entry]]:
        return [(key, entry) for key, entry in self._entries.items() if entry]

    def entry(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def add(self, tap: str, entry: Entry) -> None:
        self._follow(tap, entry_text(entry))

    def fix(self, tap: str, key: str, entry: Entry | None) -> None:
        """With None, the entry is removed."""
        self._follow(tap, f"fix {key} {entry_text(entry)}" if entry else f"fix {key}")

    def undo(self, tap: str) -> None:
        """Take back the latest addition, correction or removal that still holds."""
        self._follow(tap, "undo")

    def _follow(self, tap: str, said: str) -> None:
        self.rows[tap], self.changed = said, None
        if said.startswith("fix "):
            key, _, entry = said.removeprefix("fix ").partition(" ")
            before, after = self._entries[key], parse_entry(entry) if entry else None
            self._replaced.append((key, before))
            self._entries[key], self.changed = after, Change(key, before, after)
        elif said != "undo":
            self._replaced.append((tap, None))
            self._entries[tap] = parse_entry(said)
        elif self._replaced:
            key, before = self._replaced.pop()
            self.changed = Change(key, before, self._entries[key], is_undone=True)
            self._entries[key] = before
