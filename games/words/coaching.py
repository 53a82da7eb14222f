"""What a review says of a choice, and of the round."""

from games.engine import Placement, SeatView

from .terms import a_bonus, number, tile_name

MISSED = "Her lå en bonus."
NO_WORSE = "Ekspert vurderer dog, at dit træk ikke var klart dårligere."


def cost_heading(cost: int, *, is_grave: bool) -> str:
    return f"{'En fejl' if is_grave else 'Lidt upræcist'}: cirka {cost} point i længden."


def about_it(why: str) -> str:
    return why if why.startswith("Det ") else f"Det {why[0].lower()}{why[1:]}"


def fault(played: Placement, better: Placement, why: str) -> str:
    tile = "samme brik" if played.tile == better.tile else tile_name(better.tile)
    instead = f"der var et bedre træk med {tile}"
    return f"Du lagde {tile_name(played.tile)}, men {instead}. {about_it(why)}"


def praise(played: Placement, why: str) -> str:
    tile = tile_name(played.tile)
    return f"Dit træk med {tile} var klart bedre end det næstbedste. {about_it(why)}"


def sound_choice(played: Placement) -> str:
    return f"Du lagde {tile_name(played.tile)}, og intet andet træk var klart bedre."


def missed_bonus(view: SeatView, move: Placement) -> str:
    bonus = view.bonus(move)
    could = f"kunne have {'bygget' if bonus.bridge else 'lukket'} {a_bonus(bonus)}"
    return f"{tile_name(move.tile)} {could} til {view.points(move)} point, og den fik du aldrig."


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
