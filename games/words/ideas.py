"""The game's ideas, each in the one sentence that a newcomer is told when it first comes up."""

from collections.abc import Iterator

from games.engine import End, Placement, SeatView
from games.engine.scoring import Bonus
from games.engine.tiles import TRIPLES
from games.engine.view import opening_tile

from .terms import tile_name
from .viewer import Viewer

IDEAS = ("goal", "opening", "corners", "misfit", "draw", "bridge", "hexagon", "out", "blocked")


def ideas_in(view: SeatView, viewer: Viewer, *, is_unaided: bool) -> Iterator[tuple[str, str]]:
    """Those that the table shows now, the most pressing first. Find selv is told of no fit."""
    if view.end:
        yield _ending(view)
        return
    if not view.to_move:
        return
    own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
    fitting = view.hand & view.table.fitting()
    yield "goal", _goal(view)
    if not own:
        yield "opening", _opening(view, viewer)
    if not view.table.tiles:
        return
    if not (fitting or is_unaided):
        yield "draw", _draw(view)
    yield from _shapes(view, viewer, own[-1] if own else 0, is_unaided)
    yield "corners", "Læg din brik kant mod kant med en anden, så tallene, der mødes, er ens."
    if own and fitting not in (0, view.hand) and not is_unaided:
        yield "misfit", "Kun brikker med grøn kant passer nu: Tryk på en anden, og se hvorfor."


def _goal(view: SeatView) -> str:
    length = f"kampen går til {view.target}" if view.target else "I spiller én runde"
    return f"Flest point vinder: Hver brik, du lægger, giver summen af sine tal, og {length}."


def _opening(view: SeatView, viewer: Viewer) -> str:
    first = view.events[0] if view.events else None
    move = first.move if first else view.placements()[0]
    assert isinstance(move, Placement)
    tile = move.tile if first else opening_tile(view.hand)
    extra = (first.bonus if first else view.bonus(move)).points
    said = f"{viewer.name(first.seat)} åbnede" if first else "Du åbner"
    which = "den højeste brik med tre ens tal"
    if not TRIPLES >> tile & 1:
        which = "den tungeste brik, da ingen har tre ens tal"
    worth = f", og det giver {extra} point ekstra" * bool(extra)
    return f"{said} med {tile_name(tile)}, {which}{worth}."


def _draw(view: SeatView) -> str:
    fine = view.rules.cost_of_pass(view.pool_size - view.draws_left)
    passing = f"melder du pas{f' og mister {fine} point' * bool(fine)}"
    if not view.draws_left:
        return f"Når ingen brik passer, og du ikke kan trække flere, {passing}."
    most = f"op til {view.draws_left}" if view.rules.draws else "brikker"
    price = f"{view.draw_cost} minuspoint stykket" if view.draw_cost else "gratis"
    return (
        f"Når ingen brik passer, trækker du {most} fra puljen ({price}), "
        f"og passer ingen af dem, {passing}."
    )


def _shapes(
    view: SeatView, viewer: Viewer, since: int, is_unaided: bool
) -> Iterator[tuple[str, str]]:
    """One that has just been made, or that the player can make now."""
    for event in view.events[since:]:
        if event.bonus.is_shape:
            yield _shape(
                event.bonus, f"Ved mærket på bordet lavede {viewer.mid_sentence(event.seat)}"
            )
    for move in () if is_unaided else view.placements():
        if (bonus := view.bonus(move)).is_shape:
            yield _shape(bonus, f"Med {tile_name(move.tile)} kan du lave")


def _shape(bonus: Bonus, lead: str) -> tuple[str, str]:
    worth = f", og det giver {bonus.points} point ekstra" * bool(bonus.points)
    if bonus.bridge:
        return "bridge", f"{lead} en bro: Brikken rører med én kant og med spidsen{worth}."
    return "hexagon", f"{lead} en sekskant: Seks brikker ligger i ring om ét hjørne{worth}."


def _ending(view: SeatView) -> tuple[str, str]:
    if view.end is End.BLOCKED:
        return "blocked", (
            "Spillet er låst, når puljen er tom, og ingen kan lægge, og så får den, der har den "
            "laveste sum på hånden, point for det, de andre har mere."
        )
    bonus = f"{view.rules.going_out} point plus " * bool(view.rules.going_out)
    return "out", (
        f"At gå ud er at lægge sin sidste brik, og det er godt: Det giver {bonus}"
        "summen af de brikker, de andre har tilbage."
    )
