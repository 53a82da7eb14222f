"""Why a move is good, in Danish. Every claim is computed from the seat's view."""

from games.bots.outlook import Outlook, outlooks
from games.display.prompts import next_step
from games.display.words import NAMES, a_bonus, bonus_name, tile_count
from games.engine import DRAW, Move, Placement, SeatView
from games.engine.scoring import DRAW_COST, PASS_COST

NOTABLE_CHANCE = 0.05  # a smaller difference between two chances is not worth a sentence


def tip_reason(view: SeatView, move: Move) -> str:
    if not isinstance(move, Placement):
        cost = DRAW_COST if move is DRAW else PASS_COST
        return f"Ingen af dine brikker passer. {next_step(view)} Det koster {cost} point."

    points, bonus = view.points(move), view.bonus(move)
    if not view.table.tiles:
        return f"Denne brik skal åbne runden: {points} point."
    if bonus_name(bonus):
        return f"{'Bygger' if bonus.bridge else 'Lukker'} {a_bonus(bonus)}: {points} point."
    if view.hand.bit_count() == 1:
        return f"Det er din sidste brik, så du går ud: {points} point plus bonus."
    rivals = [placement for placement in view.placements() if placement != move]
    if not rivals:
        return f"Det er dit eneste mulige træk: {points} point."
    return comparison(view, move, max(rivals, key=view.points), rival_is_best_other=True)


def comparison(
    view: SeatView, better: Placement, rival: Placement, *, rival_is_best_other: bool = False
) -> str:
    """What one placement has over another."""
    good, other = outlooks(view, [better, rival])
    edge = _advantage(good, other, NAMES[(view.seat + 1) % view.players])
    lost = other.points - good.points
    if lost > 0:
        return f"Giver {lost} point mindre, men {edge or 'står bedst, når runden spilles videre'}."
    if rival_is_best_other:
        gain = f"Giver flest point ({good.points})" if lost else f"Giver {good.points} point"
    else:
        gain = f"Giver {-lost} point mere" if lost else "Giver lige så mange point"
    if edge:
        return f"{gain} og {edge}."
    return f"{gain}." if lost else f"{gain} og står bedst, når runden spilles videre."


def _advantage(good: Outlook, other: Outlook, next_player: str) -> str | None:
    """The weightiest thing that `good` does better, as the rest of a sentence."""
    if other.exposed.points and not good.exposed.points:
        return f"åbner ingen {'bro' if other.exposed.bridge else 'sekskant'} for {next_player}"
    if good.own_bonus.points > other.own_bonus.points:
        return f"gør klar til {a_bonus(good.own_bonus)}, som du selv har brikken til"
    if other.risk - good.risk > 1:
        return f"giver {next_player} mindre chance for en bonus"
    if other.reply_chance - good.reply_chance > NOTABLE_CHANCE:
        return f"gør det sværere for {next_player} at lægge"
    if good.playable > other.playable:
        return f"efterlader dig med {tile_count(good.playable)}, der passer"
    if good.variety > other.variety:
        return "holder din hånd mere blandet"
    if good.replies < other.replies:
        return f"efterlader færre brikker, som {next_player} kan bruge"
    return None
