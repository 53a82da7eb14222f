"""What the player has picked up but not yet played. It lives in the request alone."""

import re
from typing import NamedTuple

from games.engine import Placement, SeatView
from games.engine.grid import Cell, cell_at, coordinates
from games.engine.tiles import BY_SPELLING, SPELLING, Tile

# A tile, then where it is previewed (@) or tried (:), how far it is turned, and t for a tip's.
_SPELLED = re.compile(r"([0-5]{3})(?:([@:])(-?[0-9]{1,2}),(-?[0-9]{1,2}))?(?:~([0-5]))?(t?)")


class Choice(NamedTuple):
    tile: Tile
    sixths: int = 0  # how far it is turned in the hand
    preview: Placement | None = None  # shown on the table, waiting for Læg her
    missed: Cell | None = None  # a slot where it was tried, and does not fit
    is_advised: bool = False

    def __str__(self) -> str:
        what = str(self.preview or SPELLING[self.tile])
        if self.missed is not None:
            what = attempt(self.tile, self.missed)
        return what + f"~{self.sixths}" * bool(self.sixths) + "t" * self.is_advised

    def turned(self, view: SeatView) -> "Choice":
        """After one press of Drej, which changes nothing else."""
        ways = view.ways_to_lie(self.preview) if self.preview else []
        if self.preview and len(ways) > 1:
            following = (ways.index(self.preview) + 1) % len(ways)
            return self._replace(preview=ways[following], sixths=2 * following)
        # The opening slot points up, so until it is filled the tile does too.
        return self._replace(sixths=(self.sixths + (1 if view.table.tiles else 2)) % 6)


def attempt(tile: Tile, cell: Cell) -> str:
    """A tile tried in a slot, whether it fits or not."""
    return "{}:{},{}".format(SPELLING[tile], *coordinates(cell))


def parse_choice(text: str, view: SeatView) -> Choice | None:
    """The inverse of `str(choice)`; None unless it is a choice that this seat can make now."""
    found = _SPELLED.fullmatch(text)
    if not found:
        return None
    numbers, how, x, y, sixths, advised = found.groups()
    tile = BY_SPELLING.get("".join(sorted(numbers)) if how == "@" else numbers)
    if tile is None or view.end or not view.hand >> tile & 1:
        return None
    choice = Choice(tile, int(sixths or 0), is_advised=bool(advised))
    if not how:
        return choice
    cell = cell_at(int(x), int(y))
    legal = [each for each in view.placements() if (each.tile, each.cell) == (tile, cell)]
    if how == "@":
        legal = [each for each in legal if str(each).startswith(numbers)]
    if legal:
        return choice._replace(preview=legal[0])
    can_miss = how == ":" and view.to_move and cell in view.table.slots
    return choice._replace(missed=cell) if can_miss else None
