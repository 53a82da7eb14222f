"""The one line that tells the player what to do next."""

from games.engine import DRAW, Placement, SeatView
from games.engine.tiles import TRIPLES, Tile
from games.engine.view import opening_tile

from .terms import a_bonus, bonus_name, tile_name, times
from .viewer import Viewer


def turn_prompt(view: SeatView, viewer: Viewer) -> str:
    """With no tile chosen."""
    if not view.to_move:
        return f"Venter på {viewer.names[view.turn]}. Du kan kigge på dine brikker imens."
    whose = _address(view, viewer)
    if not view.table.tiles:
        tile = opening_tile(view.hand)
        why = "den højeste brik med tre ens tal" if TRIPLES >> tile & 1 else "den tungeste brik"
        return f"Du åbner{whose}, for du har {why}. Tryk på {tile_name(tile)}."
    fits = view.table.fitting() & view.hand
    if view.just_drawn is None:
        if fits:
            which = "den løftede brik" if fits.bit_count() == 1 else "en af de løftede brikker"
            return f"Din tur{whose}. Tryk på {which}."
        return f"Din tur{whose}. Ingen brik passer. {next_step(view)}"
    drawn = _drew(view, view.just_drawn)
    if fits:
        return f"{drawn}, og den passer. Tryk på den."
    return f"{drawn}, men den passer ikke. {next_step(view)}"


def _drew(view: SeatView, tile: Tile) -> str:
    which = f" som brik nummer {view.draws}" * (view.draws > 1)
    return f"Du trak {tile_name(tile)}{which}"


def unaided_prompt(view: SeatView, viewer: Viewer, chosen: Tile | None) -> str:
    """For one who wants to find the match without help."""
    if not view.to_move:
        return turn_prompt(view, viewer)
    if chosen is not None:
        return f"Hvor skal {tile_name(chosen)} ligge? Tryk på en plads ved bordets kant."
    otherwise = "træk" if view.forced_action is DRAW else "meld pas"
    if view.just_drawn is not None:
        return f"Du trak {tile_name(view.just_drawn)}. Læg den, hvis den passer, eller {otherwise}."
    return f"Din tur{_address(view, viewer)}. Find en brik, der passer, eller {otherwise}."


def _address(view: SeatView, viewer: Viewer) -> str:
    """Where several share the screen, "du" needs a name."""
    return f", {viewer.names[view.seat]}" if viewer.seat is None else ""


def price(least: int, most: int | None = None) -> str:
    """What a button costs, or can come to."""
    if most and most != least:
        return f"koster {least}–{most} point"
    return f"koster {least} point" if least else "koster intet"


def next_step(view: SeatView) -> str:
    if view.forced_action is DRAW:
        return "Træk igen." if view.draws else "Træk fra puljen."
    if view.draws == view.rules.draws:
        return f"Du har trukket {times(view.draws)} og skal melde pas."
    return "Puljen er tom, så du skal melde pas."


def study_prompt(view: SeatView, viewer: Viewer, tile: Tile, slots: int) -> str:
    """With a fitting tile chosen in another's turn."""
    fits = f"{tile_name(tile)} passer {_places(slots)} lige nu"
    return f"{fits}. Venter på {viewer.names[view.turn]}."


def _places(slots: int) -> str:
    return "ét sted" if slots == 1 else f"{slots} steder"


def choice_prompt(view: SeatView, tile: Tile, slots: int, preview: Placement | None = None) -> str:
    """With a fitting tile chosen."""
    name = tile_name(tile)
    if preview is None:
        where = "den lyse plads" if slots == 1 else "en af de lyse pladser"
        if tile == view.just_drawn:
            return f"{_drew(view, tile)}, og den passer. Tryk på {where}."
        return f"{name} passer {_places(slots)}. Tryk på {where}."
    if len(view.ways_to_lie(preview)) > 1:
        top, right, left = preview.numbers
        lying = f"{top} øverst, {left} til venstre og {right} til højre"
        return f"{lying}. Tryk på Drej eller Læg her."
    bonus = view.bonus(preview)
    also = f"{a_bonus(bonus)} og " if bonus_name(bonus) else ""
    return f"{name} giver {also}{view.points(preview)} point her. Tryk på Læg her."
