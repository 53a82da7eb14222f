"""A pad's journal: every tap that changed it, one a row, and the entries that are left standing.

    k3v9x2mq7a tile 0 345
    p8d1c0ze4h fix k3v9x2mq7a tile 0 345 bridge
    w5n7b6ty2u undo

A row begins with its tap's id, and no row is ever changed. So a tap that arrives again is known,
however late, and even if it has been undone since. An entry goes by the id of the tap that made it.
"""

from typing import NamedTuple

from .entries import Entry, parse_entry, spelled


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
        self._follow(tap, spelled(entry))

    def fix(self, tap: str, key: str, entry: Entry | None) -> None:
        """With None, the entry is removed."""
        self._follow(tap, f"fix {key} {spelled(entry)}" if entry else f"fix {key}")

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
