"""A prompt tells the player what to do next, and a lesson explains a rule as it first comes up."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import DRAW, Placement, SeatView
from games.engine.scoring import Bonus
from games.engine.tiles import TRIPLES, Tile
from games.engine.view import opening_tile

from .names import Viewer
from .terms import a_bonus, bonus_name, tile_name, times


def turn_prompt(view: SeatView, viewer: Viewer) -> str:
    """Say what to do while no tile is chosen."""
    if not view.to_move:
        return f"Venter på {viewer.names[view.turn]}."
    whose = _by_name(view, viewer)
    if not view.table.tiles:
        tile = opening_tile(view.hand)
        return f"Du åbner{whose}! Tryk på {tile_name(tile)}."
    fits = view.table.fitting() & view.hand
    if view.just_drawn is None:
        if fits:
            which = "brikken" if fits.bit_count() == 1 else "en brik"
            return f"Din tur{whose}. Tryk på {which}, der lyser."
        return f"Din tur{whose}. Ingen brik passer. {next_step(view)}"
    drawn = _drew(view, view.just_drawn)
    if fits:
        return f"{drawn}, og den passer. Tryk på den."
    return f"{drawn}, men den passer ikke. {next_step(view)}"


def unaided_prompt(view: SeatView, viewer: Viewer, chosen: Tile | None) -> str:
    """Say what to do with Find selv on, when the player looks for a fit without help."""
    if not view.to_move:
        return turn_prompt(view, viewer)
    if chosen is not None:
        return f"Hvor skal {tile_name(chosen)} ligge? Tryk på en ledig plads."
    otherwise = "træk" if view.forced_action is DRAW else "meld pas"
    if view.just_drawn is not None:
        return f"Du trak {tile_name(view.just_drawn)}. Læg den, hvis den passer, eller {otherwise}."
    return f"Din tur{_by_name(view, viewer)}. Find en brik, der passer, eller {otherwise}."


def choice_prompt(view: SeatView, tile: Tile, slots: int, preview: Placement | None = None) -> str:
    """Say what to do once a tile that fits is chosen."""
    name = tile_name(tile)
    if preview is None:
        where = "den lyse plads" if slots == 1 else "en lys plads"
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


def waiting_prompt(view: SeatView, viewer: Viewer, tile: Tile, slots: int) -> str:
    """Say where the chosen tile fits, while it is another player's turn."""
    fits = f"{tile_name(tile)} passer {_places(slots)} lige nu"
    return f"{fits}. Venter på {viewer.names[view.turn]}."


def next_step(view: SeatView) -> str:
    if view.forced_action is DRAW:
        return "Træk igen." if view.draws else "Træk fra puljen."
    if view.draws == view.rules.draws:
        return f"Du har trukket {times(view.draws)} og skal melde pas."
    return "Puljen er tom, så du skal melde pas."


def price(least: int, most: int | None = None) -> str:
    """Say what a button costs, or the range that its cost can fall in."""
    if most and most != least:
        return f"koster {least}–{most} point"
    return f"koster {least} point" if least else "koster intet"


def _by_name(view: SeatView, viewer: Viewer) -> str:
    """Address the player by name if several share the screen, where "du" is not enough."""
    return f", {viewer.names[view.seat]}" if viewer.seat is None else ""


def _drew(view: SeatView, tile: Tile) -> str:
    which = f" som brik nummer {view.draws}" if view.draws > 1 else ""
    return f"Du trak {tile_name(tile)}{which}"


def _places(slots: int) -> str:
    return "ét sted" if slots == 1 else f"{slots} steder"


IDEAS = ("opening", "draw", "corners", "bridge", "hexagon", "goal", "misfit")


class Lesson(NamedTuple):
    idea: str  # one of IDEAS
    text: str  # at most four lines on a phone with the text doubled


def lessons_in(view: SeatView, viewer: Viewer, *, is_unaided: bool) -> Iterator[Lesson]:
    """Yield the lessons that apply now, most urgent first. If unaided, none reveals what fits."""
    if view.end or not view.to_move:
        return
    if not view.table.tiles:
        yield _opening(view, viewer)
        yield _goal(view)
        return
    own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
    fitting = view.hand & view.table.fitting()
    if not (fitting or is_unaided):
        yield _draw(view)
    yield Lesson("corners", "Læg kant mod kant, så de tal, der mødes, er ens.")
    yield from _shapes(view, viewer, own[-1] if own else 0, is_unaided)
    yield _goal(view)
    if not own:
        yield _opening(view, viewer)
    if fitting not in (0, view.hand) and not is_unaided:
        yield Lesson(
            "misfit", "Brikker med grøn kant passer. Tryk på en anden, og se hvorfor ikke."
        )


def _goal(view: SeatView) -> Lesson:
    length = f"I spiller til {view.target}" if view.target else "I spiller én runde"
    return Lesson("goal", f"Hver brik giver sin sum, og flest point vinder. {length}.")


def _opening(view: SeatView, viewer: Viewer) -> Lesson:
    first = view.events[0] if view.events else None
    move = first.move if first else view.placements()[0]
    assert isinstance(move, Placement)
    tile = move.tile if first else opening_tile(view.hand)
    extra = (first.bonus if first else view.bonus(move)).points
    who = f"{viewer.name(first.seat)} havde" if first else "Du har"
    which = "de højeste tre ens" if TRIPLES >> tile & 1 else "den højeste sum"
    opens = "åbnede" if first else "åbner"
    return Lesson("opening", f"{who} {which} og {opens}.{_worth(extra)}")


def _draw(view: SeatView) -> Lesson:
    fine = view.rules.cost_of_pass(view.pool_size - view.draws_left)
    passing = f"melder du pas og mister {fine} point" if fine else "melder du pas"
    if not view.draws_left:
        return Lesson("draw", f"Når du hverken kan lægge eller trække, {passing}.")
    most = f"op til {view.draws_left}" if view.rules.draws else "brikker"
    price = f" Hver koster {view.draw_cost} point." if view.draw_cost else ""
    return Lesson("draw", f"Træk {most} fra puljen.{price} Passer ingen, {passing}.")


def _shapes(view: SeatView, viewer: Viewer, since: int, is_unaided: bool) -> Iterator[Lesson]:
    """Explain each bridge or hexagon that has just been made, or that the player can make now."""
    for event in view.events[since:]:
        if event.bonus.is_shape:
            yield _shape(event.bonus, f"{viewer.name(event.seat)} lavede")
    for move in () if is_unaided else view.placements():
        if (bonus := view.bonus(move)).is_shape:
            yield _shape(bonus, f"{tile_name(move.tile)} kan lave")


def _shape(bonus: Bonus, lead: str) -> Lesson:
    if bonus.bridge:
        return Lesson("bridge", f"{lead} en bro: Én kant og spidsen rører.{_worth(bonus.points)}")
    return Lesson("hexagon", f"{lead} en sekskant: seks brikker i ring.{_worth(bonus.points)}")


def _worth(extra: int) -> str:
    return f" Det giver {extra} ekstra." if extra else ""
