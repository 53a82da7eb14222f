"""This module draws a hand as buttons or as a picture, and tracks the tile chosen from it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from games.engine import Placement, SeatView
from games.engine.grid import Cell, cell_at, coordinates
from games.engine.tiles import BY_SPELLING, NUMBERS, SPELLING, Tile, TileSet, members, tile_set
from games.words.terms import tile_name

from . import svg

# A choice is spelled as its tile, the cell of a preview (@) or a miss (:), a turn (~), and t if
# a tip chose it.
_SPELLED = re.compile(r"([0-5]{3})(?:([@:])(-?[0-9]{1,2}),(-?[0-9]{1,2}))?(?:~([0-5]))?(t?)")


class Choice(NamedTuple):
    """A choice is a tile that is picked up but not yet played. It lives in the request alone."""

    tile: Tile
    sixths: int = 0  # how far it is turned in the hand
    preview: Placement | None = None  # shown on the table, waiting for Læg her
    missed: Cell | None = None  # a slot where it was tried, and does not fit
    is_advised: bool = False

    def __str__(self) -> str:
        what = str(self.preview or SPELLING[self.tile])
        if self.missed is not None:
            what = spell_attempt(self.tile, self.missed)
        return what + (f"~{self.sixths}" if self.sixths else "") + ("t" if self.is_advised else "")

    def turned(self, view: SeatView) -> "Choice":
        """Return the choice after one press of the Drej button, which only turns the tile."""
        ways = view.ways_to_lie(self.preview) if self.preview else []
        if self.preview and len(ways) > 1:
            following = (ways.index(self.preview) + 1) % len(ways)
            return self._replace(preview=ways[following], sixths=2 * following)
        # The opening slot points up, so until it is filled the tile does too.
        return self._replace(sixths=(self.sixths + (1 if view.table.tiles else 2)) % 6)


def spell_attempt(tile: Tile, cell: Cell) -> str:
    """Spell the choice of trying a tile in a slot, whether it fits or not."""
    return "{}:{},{}".format(SPELLING[tile], *coordinates(cell))


def parse_choice(text: str, view: SeatView) -> Choice | None:
    """Read the text that `str(choice)` gives. Return None unless the seat can choose that now."""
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


def _across(*, big: bool) -> int:
    """Return how many tiles a phone shows in each of the hand's two rows."""
    return 5 if big else 6


def _in_order(hand: TileSet) -> list[Tile]:
    return sorted(members(hand), key=NUMBERS.__getitem__)


def fitting_tiles(view: SeatView) -> TileSet:
    if view.table.tiles:
        return view.table.fitting() & view.hand
    return tile_set(placement.tile for placement in view.placements())


def arranged(view: SeatView, *, unaided: bool = False, big: bool = False) -> list[Tile]:
    """Return the hand in order. In one that must be scrolled, the tiles that fit come first."""
    tiles = _in_order(view.hand)
    if len(tiles) > 2 * _across(big=big):
        fitting = 0 if unaided else fitting_tiles(view)
        tiles.sort(key=lambda tile: (tile != view.just_drawn, not fitting >> tile & 1))
    return tiles


def layout(size: int, *, big: bool) -> tuple[str, int]:
    """Return the CSS class and the number of columns for a hand on a narrow screen."""
    across = _across(big=big)
    if size <= across:
        return "few", size
    return "long" if size > 2 * across else "", -(-size // 2)


def hand_buttons(
    view: SeatView,
    choice: Choice | None,
    button: Callable[[Tile], str],
    *,
    unaided: bool = False,
    big: bool = False,
) -> str:
    """Draw a button for each tile. `button` gives the attributes that say what a tap sends."""
    fitting = fitting_tiles(view)
    buttons = []
    for tile in arranged(view, unaided=unaided, big=big):
        chosen = choice if choice and choice.tile == tile else None
        css, verdict = (" fits", ", passer") if fitting >> tile & 1 else (" stuck", ", passer ikke")
        if unaided:
            css = verdict = ""
        if tile == view.just_drawn:
            css, verdict = f"{css} new", f", lige trukket{verdict}"
        label = f"Brik {tile_name(tile)}{verdict}"
        turned = f' data-sixths="{chosen.sixths}"' if chosen else ""
        buttons.append(
            f'<button type="submit" class="piece{css}"{turned} '
            f'{button(tile)} aria-label="{label}" aria-pressed="{"true" if chosen else "false"}">'
            f"{svg.loose_tile(tile, chosen.sixths if chosen else 0)}</button>"
        )
    return "".join(buttons)


def hand_picture(hand: TileSet) -> str:
    return "".join(svg.loose_tile(tile, label=tile_name(tile)) for tile in _in_order(hand))
