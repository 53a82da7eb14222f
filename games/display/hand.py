"""A hand of tiles, as buttons or as a picture."""

from collections.abc import Callable

from games.engine import SeatView
from games.engine.tiles import NUMBERS, Tile, TileSet, members, tile_set
from games.words.terms import tile_name

from . import svg
from .choice import Choice

# A phone shows this many without scrolling. Past it, the tiles that fit come first.
VISIBLE_TILES = 12
_VERDICTS = ((" stuck", ", passer ikke"), (" fits", ", passer"))


def in_order(hand: TileSet) -> list[Tile]:
    return sorted(members(hand), key=NUMBERS.__getitem__)


def fitting_tiles(view: SeatView) -> TileSet:
    if view.table.tiles:
        return view.table.fitting() & view.hand
    return tile_set(placement.tile for placement in view.placements())


def arranged(view: SeatView, *, unaided: bool = False) -> list[Tile]:
    tiles = in_order(view.hand)
    if len(tiles) > VISIBLE_TILES:
        fitting = 0 if unaided else fitting_tiles(view)
        tiles.sort(key=lambda tile: (tile != view.just_drawn, not fitting >> tile & 1))
    return tiles


def layout(size: int, *, big: bool) -> tuple[str, int]:
    """How a hand lies on a narrow screen, as a class and a number of columns."""
    across = VISIBLE_TILES // 2 - big
    if size <= across:
        return "few", size
    return "long" if size > 2 * across else "", -(-size // 2)


def hand_buttons(
    view: SeatView, choice: Choice | None, button: Callable[[Tile], str], *, unaided: bool = False
) -> str:
    """`button` gives each tile the attributes that say what a tap on it sends."""
    fitting = fitting_tiles(view)
    buttons = []
    for tile in arranged(view, unaided=unaided):
        fits, new = fitting >> tile & 1, tile == view.just_drawn
        chosen = choice if choice and choice.tile == tile else None
        css, verdict = ("", "") if unaided else _VERDICTS[fits]
        label = f"Brik {tile_name(tile)}{', lige trukket' * new}{verdict}"
        turned = f' data-sixths="{chosen.sixths}"' if chosen else ""
        buttons.append(
            f'<button type="submit" class="piece{css}{" new" * new}"{turned} '
            f'{button(tile)} aria-label="{label}" aria-pressed="{"true" if chosen else "false"}">'
            f"{svg.loose_tile(tile, chosen.sixths if chosen else 0)}</button>"
        )
    return "".join(buttons)


def hand_picture(hand: TileSet) -> str:
    return "".join(svg.loose_tile(tile, label=tile_name(tile)) for tile in in_order(hand))
