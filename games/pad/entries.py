"""An entry is one event that people write on the pad. The journal stores each tap as a row:

    k3v9x2mq7a tile 0 345
    p8d1c0ze4h fix k3v9x2mq7a tile 0 345 bridge
    w5n7b6ty2u undo

A row begins with its tap's id, and no row is ever last_change. So a tap that arrives again is
recognised, however late, and even if it has been undone. An entry's key is the id of the tap that
added it.
"""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.engine.tiles import BY_SPELLING, SPELLING, SUM, Tile

Holding = int | tuple[Tile, ...]  # a hand's sum, or its tiles


class Mark(StrEnum):
    """A mark says what the pad cannot work out itself about a tile or a pass."""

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


class Change(NamedTuple):
    """A change is a correction or a removal of an entry, or an undo."""

    key: str
    before: Entry | None
    after: Entry | None
    is_undone: bool = False


class Journal:
    """A journal replays its rows, to find the entries that hold now."""

    def __init__(self, text: str = "") -> None:
        self.rows: dict[str, str] = {}  # by the tap's id
        self.last_change: Change | None = None  # None if the latest tap added an entry
        self._entries: dict[str, Entry | None] = {}  # a removed one keeps its place, for an undo
        self._undo_stack: list[tuple[str, Entry | None]] = []
        for row in text.splitlines():
            tap, _, action = row.partition(" ")
            self._apply(tap, action)

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self.rows.items()))

    @property
    def entries(self) -> list[tuple[str, Entry]]:
        return [(key, entry) for key, entry in self._entries.items() if entry]

    def entry(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def add(self, tap: str, entry: Entry) -> None:
        self._apply(tap, _entry_text(entry))

    def fix(self, tap: str, key: str, entry: Entry | None) -> None:
        """Replace the entry that has this key, or remove it if `entry` is None."""
        self._apply(tap, f"fix {key} {_entry_text(entry)}" if entry else f"fix {key}")

    def undo(self, tap: str) -> None:
        """Take back the latest addition, correction or removal that still holds."""
        self._apply(tap, "undo")

    def _apply(self, tap: str, action: str) -> None:
        self.rows[tap], self.last_change = action, None
        if action.startswith("fix "):
            key, _, entry = action.removeprefix("fix ").partition(" ")
            before, after = self._entries[key], _parse_entry(entry) if entry else None
            self._undo_stack.append((key, before))
            self._entries[key], self.last_change = after, Change(key, before, after)
        elif action != "undo":
            self._undo_stack.append((tap, None))
            self._entries[tap] = _parse_entry(action)
        elif self._undo_stack:
            key, before = self._undo_stack.pop()
            self.last_change = Change(key, before, self._entries[key], is_undone=True)
            self._entries[key] = before


def _entry_text(entry: Entry) -> str:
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
            return " ".join([how, *map(_holding_text, holdings)])


def _holding_text(held: Holding) -> str:
    return f"={held}" if isinstance(held, int) else ",".join(SPELLING[tile] for tile in held)


@lru_cache(maxsize=4096)
def _parse_entry(text: str) -> Entry:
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
            return Ended(int(seat), tuple(map(_parse_holding, holdings)))
        case ["blocked", *holdings]:
            return Ended(None, tuple(map(_parse_holding, holdings)))
    raise ValueError(f"{text!r} is not an entry")


def _parse_holding(text: str) -> Holding:
    return int(text[1:]) if text[0] == "=" else tuple(BY_SPELLING[t] for t in text.split(","))
