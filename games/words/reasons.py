"""Why a move is good, in Danish. Every claim is computed from the seat's view."""

from games.bots.outlook import outlooks
from games.bots.prospects import prospects
from games.engine import DRAW, Move, Placement, SeatView

from .prompts import next_step
from .terms import a_bonus, tile_count
from .viewer import Viewer

NOTABLE_CHANCE = 0.05  # a smaller difference between two chances is not worth a sentence


def tip_reason(view: SeatView, move: Move, viewer: Viewer) -> str:
    if not isinstance(move, Placement):
        cost = view.draw_cost if move is DRAW else view.pass_cost
        price = f"Det koster {cost} point." if cost else "Det er gratis."
        return f"Ingen af dine brikker passer. {next_step(view)} {price}"

    points = view.points(move)
    if not view.table.tiles:
        return f"Du skal åbne runden med denne brik. Den giver {points} point."
    if plain := _plain_merit(view, move):
        return plain
    rivals = [placement for placement in view.placements() if placement != move]
    if not rivals:
        return f"Det er dit eneste mulige træk. Det giver {points} point."
    rival = max(rivals, key=view.points)
    if points > view.points(rival):
        edge = _next_move_advantage(view, move, rival, viewer)
        return f"Giver flest point ({points}){edge and f' og {edge}'}."
    return _trade(view, move, rival, viewer, equal=f"Giver {points} point")


def why_better(view: SeatView, better: Placement, played: Placement, viewer: Viewer) -> str:
    gain = view.points(better) - view.points(played)
    if gain > 0 and (plain := _plain_merit(view, better)):
        return plain
    if gain > 0:
        edge = _advantage(view, better, played, viewer)
        return f"Giver {gain} point mere med det samme og {edge}."
    return _trade(view, better, played, viewer, equal="Giver lige så mange point")


def _plain_merit(view: SeatView, move: Placement) -> str:
    points, bonus = view.points(move), view.bonus(move)
    if bonus.is_shape and bonus.points:
        return f"{'Bygger' if bonus.bridge else 'Lukker'} {a_bonus(bonus)}: {points} point."
    if view.hand.bit_count() == 1:
        extra = "bonus" if view.rules.going_out else "de andres brikker"
        return f"Det er din sidste brik, så du går ud: {points} point plus {extra}."
    return ""


def _trade(view: SeatView, move: Placement, rival: Placement, viewer: Viewer, equal: str) -> str:
    """For a placement that scores no more than its rival."""
    edge = _advantage(view, move, rival, viewer)
    lost = view.points(rival) - view.points(move)
    return f"Giver {lost} point mindre nu, men {edge}." if lost else f"{equal} og {edge}."


def _next_player(view: SeatView, viewer: Viewer) -> str:
    return viewer.names[(view.seat + 1) % view.players]


def _advantage(view: SeatView, move: Placement, rival: Placement, viewer: Viewer) -> str:
    """What `move` does better, as the rest of a sentence that has used "giver" already."""
    return _next_move_advantage(view, move, rival, viewer) or _later_advantage(
        view, move, rival, viewer
    )


def _next_move_advantage(view: SeatView, move: Placement, rival: Placement, viewer: Viewer) -> str:
    good, other = outlooks(view, [move, rival])
    next_player = _next_player(view, viewer)
    if other.exposed.points and not good.exposed.points:
        return f"åbner ingen {'bro' if other.exposed.bridge else 'sekskant'} for {next_player}"
    if good.own_bonus.points > other.own_bonus.points:
        return f"lægger op til {a_bonus(good.own_bonus)}, som du selv har brikken til"
    if other.risk - good.risk > 1:
        return f"gør det sværere for {next_player} at få en bonus"
    if other.reply_chance - good.reply_chance > NOTABLE_CHANCE:
        return f"gør det sværere for {next_player} at lægge"
    if good.playable > other.playable:
        return f"sørger for, at du har {tile_count(good.playable)}, der passer bagefter"
    return "holder din hånd mere blandet" if good.variety > other.variety else ""


def _later_advantage(view: SeatView, move: Placement, rival: Placement, viewer: Viewer) -> str:
    good, other = prospects(view, move), prospects(view, rival)
    opponents = _next_player(view, viewer) if view.players == 2 else "de andre"
    harder = f"gør det sværere for {opponents}"
    gain, edge = max(
        (good.own_bonuses - other.own_bonuses, "øger din chance for en bonus senere"),
        (other.their_bonuses - good.their_bonuses, f"{harder} at få en bonus senere"),
        (good.own_tiles - other.own_tiles, "baner vej for gode træk i dine næste ture"),
        (other.their_tiles - good.their_tiles, f"{harder} at score i de næste ture"),
        (good.finish - other.finish, "stiller dig bedre sidst i runden"),
    )
    return edge if gain > 0 else "ser ud til at være bedst i længden"
