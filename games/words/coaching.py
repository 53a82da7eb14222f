"""What a review says of a choice, and of the round."""

from games.engine import Placement, SeatView

from .terms import a_bonus, number, tile_name

MISSED = "Her lå en bonus."


def cost_heading(cost: int, *, is_grave: bool) -> str:
    return f"{'En fejl' if is_grave else 'Lidt upræcist'}: cirka {cost} point i længden."


def about_it(why: str) -> str:
    return why if why.startswith("Det ") else f"Det {why[0].lower()}{why[1:]}"


def fault(played: Placement, better: Placement, why: str) -> str:
    if played.tile == better.tile:
        instead = "den havde ligget bedre et andet sted"
    else:
        instead = f"kunne have lagt {tile_name(better.tile)}"
    return f"Du lagde {tile_name(played.tile)}, men {instead}. {about_it(why)}"


def praise(played: Placement, why: str) -> str:
    return f"{tile_name(played.tile)} var klart bedst. {about_it(why)}"


def sound_choice(played: Placement) -> str:
    return f"Du lagde {tile_name(played.tile)}, og intet andet træk var klart bedre."


def missed_bonus(view: SeatView, move: Placement) -> str:
    bonus = view.bonus(move)
    could = f"kunne have {'bygget' if bonus.bridge else 'lukket'} {a_bonus(bonus)}"
    return f"{tile_name(move.tile)} {could} til {view.points(move)} point, men det skete aldrig."


def luck_and_choices(margin: int, cost: int) -> str:
    """The margin, split into what the choices cost and all the rest."""
    ended = f"Du endte {standing(margin)}."
    if not cost:
        return (
            f"{ended} Dine valg kostede ikke noget, så det var held og modspil, der afgjorde det."
        )
    return (
        f"{ended} Dine valg kostede cirka {cost} point. Med de bedste valg var du endt omkring "
        f"{standing(margin + cost)}: Den del er held og modspil."
    )


def standing(margin: int) -> str:
    if not margin:
        return "lige"
    return f"{number(abs(margin))} point {'foran' if margin > 0 else 'bagud'}"
