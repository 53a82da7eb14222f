"""What the player has picked up but not yet played. It lives in the request alone."""

import re
from typing import NamedTuple

from games.engine import Placement, RuleError, SeatView, parse_move
from games.engine.tiles import BY_SPELLING, SPELLING, Tile

_TURNED_TILE = re.compile(r"([0-5]{3})(?:~([0-5]))?")


class Choice(NamedTuple):
    tile: Tile
    sixths: int = 0  # how far it is turned in the hand
    preview: Placement | None = None  # shown on the table, waiting for Læg her

    def __str__(self) -> str:
        if self.preview:
            return str(self.preview)
        return SPELLING[self.tile] + (f"~{self.sixths}" if self.sixths else "")

    def turned(self, view: SeatView) -> "Choice":
        """After one press of Drej."""
        ways = view.ways_to_lie(self.preview) if self.preview else []
        if self.preview and len(ways) > 1:
            return self._replace(preview=ways[(ways.index(self.preview) + 1) % len(ways)])
        return Choice(self.tile, (self.sixths + 1) % 6)


def parse_choice(text: str, view: SeatView) -> Choice | None:
    """The inverse of `str(choice)`; None unless it is a choice that this seat can make now."""
    if found := _TURNED_TILE.fullmatch(text):
        tile = BY_SPELLING.get(found[1])
        if tile is None or view.end or not view.hand >> tile & 1:
            return None
        return Choice(tile, int(found[2] or 0))
    try:
        move = parse_move(text)
    except RuleError:
        return None
    if isinstance(move, Placement) and move in view.placements():
        return Choice(move.tile, preview=move)
    return None
