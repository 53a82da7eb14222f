"""A hand of tiles, as buttons or as a picture."""

from collections.abc import Callable

from games.engine import SeatView
from games.engine.tiles import NUMBERS, Tile, TileSet, members, tile_set
from games.words.terms import tile_name

from . import svg
from .choice import Choice

# A phone shows this many without scrolling. Past it, the tiles that fit come first.
VISIBLE_TILES = 12


def in_order(hand: TileSet) -> list[Tile]:
    return sorted(members(hand), key=NUMBERS.__getitem__)


def fitting_tiles(view: SeatView) -> TileSet:
    if view.table.tiles:
        return view.table.fitting() & view.hand
    return tile_set(placement.tile for placement in view.placements())


def arranged(view: SeatView) -> list[Tile]:
    tiles = in_order(view.hand)
    if len(tiles) > VISIBLE_TILES:
        fitting = fitting_tiles(view)
        tiles.sort(key=lambda tile: (tile != view.just_drawn, not fitting >> tile & 1))
    return tiles


def hand_buttons(view: SeatView, choice: Choice | None, button: Callable[[Tile], str]) -> str:
    """`button` gives each tile the attributes that say what a tap on it sends."""
    fitting = fitting_tiles(view)
    buttons = []
    for tile in arranged(view):
        fits, new = fitting >> tile & 1, tile == view.just_drawn
        chosen = choice if choice and choice.tile == tile else None
        label = f"Brik {tile_name(tile)}, {'lige trukket, ' * new}passer{'' if fits else ' ikke'}"
        buttons.append(
            f'<button type="submit" class="piece {"fits" if fits else "dim"}{" new" * new}" '
            f'{button(tile)} aria-label="{label}" aria-pressed="{"true" if chosen else "false"}">'
            f"{svg.loose_tile(tile, chosen.sixths if chosen else 0)}</button>"
        )
    return "".join(buttons)


def hand_picture(hand: TileSet) -> str:
    return "".join(svg.loose_tile(tile, label=tile_name(tile)) for tile in in_order(hand))
