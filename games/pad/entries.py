"""An entry is one event that people write on the pad. The journal stores each tap as a row:

    k3v9x2mq7a tile 0 345
    p8d1c0ze4h fix k3v9x2mq7a tile 0 345 bridge
    w5n7b6ty2u undo p8d1c0ze4h

A row begins with its tap's id, and no row is ever changed. So a tap that arrives again is
recognised, however late, and even if it has been undone. An entry's key is the id of the tap that
added it. static/pad/journal.js replays a journal in the same way, for a page with no network.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from games.engine.rules import PLAYER_COUNTS
from games.engine.tiles import SPELLING

SEATS = range(max(PLAYER_COUNTS))
TILE_MARKS = ("bridge", "hexagon", "hexagons2", "hexagons3")
PASS_MARKS = ("stocked", "empty")
MOVES = ("tile", "draw", "pass")
ENDS = ("out", "blocked")
NO_HAND = "-"

TAP_ID = "[a-z0-9]{8,16}"
SEAT = f"[0-{SEATS[-1]}]"
_TILE = f"(?:{'|'.join(SPELLING)})"
_HAND = f"(?:{NO_HAND}|=[0-9]{{1,3}}|{_TILE}(?:,{_TILE})*)"
# A line has points, and can be corrected. The other entries can only be undone.
_LINE = (
    f"tile {SEAT} {_TILE}(?: (?:{'|'.join(TILE_MARKS)}))?"
    f"|draw {SEAT}"
    f"|pass {SEAT}(?: (?:{'|'.join(PASS_MARKS)}))?"
    f"|adjust {SEAT} [+-][0-9]{{1,3}}"
    f"|(?:out {SEAT}|blocked)(?: {_HAND}){{2,{len(SEATS)}}}"
)
ACTION = re.compile(
    f"(?:(?:fix|before) {TAP_ID} )?(?:{_LINE})"
    f"|(?:fix|undo) {TAP_ID}|undo"
    f"|(?:turn|leave|join|name) {SEAT}"
    f"|order(?: {SEAT}){{2,{len(SEATS)}}}"
    f"|length (?:round|[1-9]00)|finish|rematch"
)


class Entry(NamedTuple):
    kind: str  # the row's first word
    seat: int | None  # whom it is about, if anyone
    details: tuple[str, ...]  # such as a tile and its mark, or each seat's hand

    @property
    def is_line(self) -> bool:
        return self.kind in (*MOVES, *ENDS, "adjust")


class Change(NamedTuple):
    """A change is a correction, a removal or an insertion of an entry, or an undo."""

    how: str  # "fix", "before" or "undo"
    key: str
    before: Entry | None
    after: Entry | None


class Journal:
    """A journal replays its rows, to find the entries that hold now."""

    def __init__(self, text: str = "") -> None:
        self.rows: dict[str, str] = {}  # by the tap's id
        self.last_change: Change | None = None  # None if the latest tap added an entry
        self._keys: list[str] = []  # a removed entry keeps its place, for an undo
        self._entries: dict[str, Entry | None] = {}
        self._undoable: dict[str, tuple[str, Entry | None]] = {}  # what each tap replaced
        for row in text.splitlines():
            tap, _, action = row.partition(" ")
            self.apply(tap, action)

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self.rows.items()))

    @property
    def entries(self) -> list[tuple[str, Entry]]:
        return [(key, entry) for key in self._keys if (entry := self._entries[key])]

    @property
    def undoable_tap(self) -> str:
        """Return the id of the latest tap that still holds, if any."""
        return next(reversed(self._undoable), "")

    def entry(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def apply(self, tap: str, action: str) -> None:
        self.rows[tap], self.last_change = action, None
        how, key, entry = parse_action(action)
        if how == "undo":
            if undone := self._undoable.pop(key or self.undoable_tap, None):
                self._change(how, *undone)
        elif how == "fix":
            self._undoable[tap] = key, self._entries[key]
            self._change(how, key, entry)
        elif entry and entry.kind != "name":  # A name is on its seat, where it can be erased.
            self._undoable[tap], self._entries[tap] = (tap, None), entry
            self._keys.insert(self._keys.index(key) if key else len(self._keys), tap)
            self.last_change = Change(how, tap, None, entry) if how else None

    def _change(self, how: str, key: str, entry: Entry | None) -> None:
        self.last_change = Change(how, key, self._entries[key], entry)
        self._entries[key] = entry


@lru_cache(maxsize=8192)
def parse_action(action: str) -> tuple[str, str, Entry | None]:
    """Split a row after its id into how it changes the journal, at which key, and its entry."""
    if not ACTION.fullmatch(action):
        raise ValueError(f"{action!r} is not a row")
    how, key, words = "", "", action.split()
    if words[0] in ("fix", "before", "undo"):
        how, key, words = words[0], "".join(words[1:2]), words[2:]
    if not words:
        return how, key, None
    kind, *details = words
    has_seat = details and kind not in ("blocked", "order", "length")
    return how, key, Entry(kind, int(details.pop(0)) if has_seat else None, tuple(details))
