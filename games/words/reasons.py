"""Why a move is good, in Danish. Each claim is a Reason, or plainly said to be a judgement."""

from games.bots.merits import Merit, Reason, plain_reason, reason_for
from games.engine import DRAW, Move, Placement, SeatView

from .prompts import next_step
from .terms import a_bonus, tile_count
from .viewer import Viewer


def tip_reason(view: SeatView, move: Move, viewer: Viewer) -> str:
    if not isinstance(move, Placement):
        cost = view.draw_cost if move is DRAW else view.pass_cost
        price = f"Det koster {cost} point." if cost else "Det er gratis."
        return f"Ingen af dine brikker passer. {next_step(view)} {price}"

    points = view.points(move)
    if not view.table.tiles:
        return f"Du skal åbne runden med denne brik. Den giver {points} point."
    if plain := plain_reason(view, move):
        return _plainly(plain, points)
    rivals = [placement for placement in view.placements() if placement != move]
    if not rivals:
        return f"Det er dit eneste mulige træk. Det giver {points} point."
    rival = max(rivals, key=view.points)
    reason, lost = reason_for(view, move, rival), view.points(rival) - points
    if lost < 0:
        edge = "" if reason.merit is Merit.NONE else f" og {_edge(reason, view, viewer)}"
        return f"Giver flest point ({points}){edge}."
    lead = f"Giver {lost} point mindre nu, men" if lost else f"Giver {points} point og"
    return f"{lead} {_edge(reason, view, viewer)}."


def why_better(
    view: SeatView,
    better: Placement,
    rival: Placement,
    viewer: Viewer,
    reason: Reason | None = None,
) -> str:
    """Pass `reason` if it is known already."""
    reason = reason or reason_for(view, better, rival)
    if reason.merit in (Merit.BONUS, Merit.GOES_OUT):
        return _plainly(reason, view.points(better))
    gain = view.points(better) - view.points(rival)
    if gain > 0:
        lead = f"Giver {gain} point mere med det samme og"
    else:
        lead = f"Giver {-gain} point mindre nu, men" if gain else "Giver lige så mange point og"
    return f"{lead} {_edge(reason, view, viewer)}."


def _plainly(reason: Reason, points: int) -> str:
    if reason.merit is Merit.GOES_OUT:
        return f"Det er din sidste brik, så du går ud. Den giver {points} point."
    verb = "Bygger" if reason.bonus.bridge else "Lukker"
    return f"{verb} {a_bonus(reason.bonus)}: {points} point."


def _edge(reason: Reason, view: SeatView, viewer: Viewer) -> str:
    """The rest of a sentence that has used "giver" already."""
    following = viewer.names[(view.seat + 1) % view.players]
    others = following if view.players == 2 else "de andre"
    match reason.merit:
        case Merit.SETS_UP:
            return f"lægger op til {a_bonus(reason.bonus)}, som du selv har brikken til"
        case Merit.OPENS_NOTHING:
            return f"åbner ingen {'bro' if reason.bonus.bridge else 'sekskant'} for {others}"
        case Merit.FEWER_REPLIES:
            return f"gør det sværere for {following} at lægge"
        case Merit.MORE_TO_PLAY:
            return f"sørger for, at du har {tile_count(reason.amount)}, der passer bagefter"
        case Merit.MORE_EDGES:
            return "holder din hånd mere blandet"
    return "er efter Eksperts skøn bedst i længden"
