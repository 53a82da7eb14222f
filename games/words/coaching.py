"""What a review says of a choice, and of the round."""

from games.engine import Placement, SeatView

from .reasons import to_make
from .terms import number, tile_name

MISSED = "Her lå en bonus."
UNCLEAR = "Svært at bedømme."


def cost_heading(cost: int, *, is_grave: bool) -> str:
    return f"{'En fejl' if is_grave else 'Lidt upræcist'}: cirka {cost} point i længden."


def about_it(why: str) -> str:
    return why if why.startswith("Det ") else f"Det {why[0].lower()}{why[1:]}"


def question(played: Placement, *, is_fault: bool) -> str:
    wanted = "et bedre træk" if is_fault else "bonussen"
    return f"Du lagde {tile_name(played.tile)}. Kan du finde {wanted}?"


def fault(played: Placement, better: Placement, why: str) -> str:
    return f"Der var et bedre træk med {_tile_beside(played, better)}. {about_it(why)}"


def unclear(played: Placement, preferred: Placement) -> str:
    return (
        f"Du lagde {tile_name(played.tile)}. Ekspert foretrækker et andet træk med "
        f"{_tile_beside(played, preferred)}, men kan ikke pege på en grund, så det er ingen fejl."
    )


def _tile_beside(played: Placement, other: Placement) -> str:
    return "samme brik" if played.tile == other.tile else tile_name(other.tile)


def praise(played: Placement, why: str) -> str:
    tile = tile_name(played.tile)
    return f"Dit træk med {tile} var klart bedre end det næstbedste. {about_it(why)}"


def sound_choice(played: Placement) -> str:
    return f"Du lagde {tile_name(played.tile)}, og intet andet træk var klart bedre."


def missed_bonus(view: SeatView, move: Placement) -> str:
    could = f"kunne {to_make(view.bonus(move))} til {view.points(move)} point"
    return f"{tile_name(move.tile)} {could}, og den chance kom ikke igen."


def luck_and_choices(margin: int, cost: int) -> str:
    """The margin, split into what the choices cost and all the rest."""
    ended, luck = f"Du endte {standing(margin)}.", margin + cost
    if not cost:
        blame = ", så det skyldes uheld og modspil" * (margin < 0)
        return f"{ended} Dine valg kostede ikke noget{blame}."
    if luck > 0:
        rest = f"men held og modspil gav dig omkring {luck} point"
    elif luck < 0:
        rest = f"og uheld og modspil kostede omkring {-luck} point"
    else:
        rest = "og heldet var ligeligt fordelt"
    return f"{ended} Dine valg kostede cirka {cost} point, {rest}."


def standing(margin: int) -> str:
    if not margin:
        return "lige"
    return f"{number(abs(margin))} point {'foran' if margin > 0 else 'bagud'}"
