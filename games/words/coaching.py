"""These sentences say why a move is good, in tips and reviews, and answer a try at a puzzle."""

from games.bots.reasons import Merit, Reason, bonus_opened, plain_reason, reason_for
from games.engine import DRAW, Event, Move, Placement, Round, SeatView
from games.engine.scoring import Bonus
from games.engine.tiles import Tile, total

from . import narration
from .descriptions import whereabouts
from .names import Viewer
from .prompts import next_step
from .terms import a_bonus, listed, number, tile_count, tile_name

_UNSEEN = "af de brikker, du ikke har set,"
_IF_LEFT_ALONE = "hvis ingen kommer i vejen"


def tip_reason(view: SeatView, move: Move, viewer: Viewer) -> str:
    if not isinstance(move, Placement):
        cost = view.draw_cost if move is DRAW else view.pass_cost
        price = f"Det koster {cost} point." if cost else "Det er gratis."
        return f"Ingen af dine brikker passer. {next_step(view)} {price}"

    points = view.points(move)
    if not view.table.tiles:
        return f"Du skal åbne runden med denne brik. Den giver {points} point."
    if plain := plain_reason(view, move):
        return _plain_sentence(plain, points)
    rivals = [placement for placement in view.placements() if placement != move]
    if not rivals:
        return f"Det er dit eneste mulige træk. Det giver {points} point."
    rival = max(rivals, key=view.points)
    reason, lost = reason_for(view, move, rival), view.points(rival) - points
    advantage = _advantage(reason, view, move, viewer)
    if lost < 0:
        also = "" if reason.merit is Merit.NONE else f" og {advantage}"
        return f"Giver flest point ({points}){also}."
    lead = f"Giver {lost} point mindre nu, men" if lost else f"Giver {points} point og"
    return f"{lead} {advantage}."


def why_better(
    view: SeatView,
    better: Placement,
    rival: Placement,
    viewer: Viewer,
    reason: Reason | None = None,
    other: str = "det andet træk",
) -> str:
    """Say why a move beats its rival, which is called `other`. Pass `reason` if it is known."""
    reason = reason or reason_for(view, better, rival)
    if reason.merit in (Merit.BONUS, Merit.GOES_OUT):
        return _plain_sentence(reason, view.points(better))
    gain = view.points(better) - view.points(rival)
    if reason.merit is Merit.MORE_POINTS:
        return f"Giver {gain} point mere med det samme."
    if gain > 0:
        lead = f"Giver {gain} point mere med det samme og"
    else:
        lead = f"Giver {-gain} point mindre nu, men" if gain else "Giver lige så mange point og"
    tiles = tile_name(better.tile), tile_name(rival.tile)
    evidence = _evidence(reason, _next_name(view, viewer), other, *tiles)
    return f"{lead} {_advantage(reason, view, better, viewer)}. {evidence}".strip()


def _plain_sentence(reason: Reason, points: int) -> str:
    if reason.merit is Merit.GOES_OUT:
        return f"Det er din sidste brik, så du går ud. Den giver {points} point."
    verb = "Bygger" if reason.bonus.bridge else "Lukker"
    return f"{verb} {a_bonus(reason.bonus)}: {points} point."


def _advantage(reason: Reason, view: SeatView, move: Placement, viewer: Viewer) -> str:
    """Put a reason in words, as the rest of a sentence that has used "giver" already."""
    merit, bonus, amount, _ = reason
    # This is checked here and not where reasons are found, since reviews have stored theirs.
    if reason.is_reassuring and (risk := bonus_opened(view, move, view.unseen)):
        return f"er nok bedst, selv om det åbner for {a_bonus(risk)}"
    if merit is Merit.OPENS_NOTHING and (own := bonus_opened(view, move, view.hand)):
        merit, bonus = Merit.SETS_UP, own
    following = _next_name(view, viewer)
    others = following if view.players == 2 else "de andre"
    fitting = f"sørger for, at du har {tile_count(amount)}, der passer bagefter"
    return {
        Merit.SETS_UP: f"lægger op til {a_bonus(bonus)}, som du selv har brikken til",
        Merit.KEEPS_BONUS: f"bevarer {a_bonus(bonus)}, som du selv har brikken til",
        Merit.PLANS: f"lægger op til {a_bonus(bonus)} om to træk",
        Merit.INVITES: "åbner flere veje til en bonus",
        Merit.OPENS_NOTHING: f"åbner ingen {'bro' if bonus.bridge else 'sekskant'} for {others}",
        Merit.BLOCKS: f"spærrer for {a_bonus(bonus)}, som du ikke selv har brikken til",
        Merit.LESS_DANGER: f"gør det sværere for {others} at få en bonus",
        Merit.SHUTS_OUT: f"udnytter, hvad {following} mangler",
        Merit.FEWER_REPLIES: f"gør det sværere for {following} at lægge",
        Merit.STAYS_TIGHT: "holder bordet mere lukket",
        Merit.KEEPS_A_FIT: fitting,
        Merit.MORE_TO_PLAY: fitting,
        Merit.LONGER_RUN: f"gør plads til {amount} af dine brikker i træk",
        Merit.RESERVES: "sikrer dig en plads, som kun dine brikker passer i",
        Merit.CAN_WAIT: "får den rigtige brik lagt først",
        Merit.AWKWARD_TILE: "skiller dig af med en besværlig brik",
        Merit.MORE_WAYS_IN: "gør det lettere at få plads til resten af din hånd",
        Merit.MORE_EDGES: "holder din hånd mere blandet",
        Merit.LIGHTER_HAND: "skiller dig af med en tungere brik, før runden slutter",
        Merit.OUT_FIRST: "gør, at du går ud først, når I begge spiller bedst muligt",
        Merit.HOLDS_BACK: f"forhindrer {following} i at gå ud, hvis I spiller perfekt",
        Merit.LATER_BONUS: f"fører til {a_bonus(bonus)}, når I begge spiller bedst muligt",
    }.get(merit, "er bedst i længden, mener Ekspert")


def _evidence(reason: Reason, following: str, other: str, laid: str, kept: str) -> str:
    """Name the tiles behind a reason, so that the player can check it on the table."""
    merit, bonus, amount, shown = reason
    names = [tile_name(each.tile) for each in shown]
    more = "flere, " if amount else ""
    only = f"kun {amount}" if amount else "ingen"
    if merit is Merit.AWKWARD_TILE:
        left = f"{only.capitalize()} af de brikker, der er tilbage,"
        return f"{left} kan ligge op ad {laid}. Flere kan ligge op ad {kept}."
    if not names:
        return ""
    first, last, make = names[0], names[-1], _to_make(bonus)
    tile = f"Brikken er {first}."
    threat = f"Efter {other} kan den, der får lagt {first}, {make}."
    known = "Puljen er tom, så det kan regnes ud."
    line = f"{known} Derefter følger {listed(names)}."
    return {
        Merit.SETS_UP: tile,
        Merit.RESERVES: tile,
        Merit.KEEPS_BONUS: f"{tile} Efter {other} er den bonus væk.",
        Merit.PLANS: f"Først {first} og så {last}, {_IF_LEFT_ALONE}.",
        Merit.INVITES: f"Bliver for eksempel {first} lagt, kan du {make} med {last}.",
        Merit.OPENS_NOTHING: threat,
        Merit.BLOCKS: threat,
        Merit.LESS_DANGER: f"Efter {other} skal der kun lægges {first}, før {last} kan {make}.",
        Merit.SHUTS_OUT: (
            f"{following} kunne ikke lægge før, så mindst {amount} af brikkerne på den hånd "
            f"passer ikke bagefter. Efter {other} passer også {first}."
        ),
        Merit.FEWER_REPLIES: (
            f"{only.capitalize()} {_UNSEEN} passer bagefter. "
            f"Efter {other} passer {more}for eksempel {first}."
        ),
        Merit.STAYS_TIGHT: f"Følger du op med {first}, er der {only} {_UNSEEN} som passer.",
        Merit.KEEPS_A_FIT: f"Det er {listed(names)}. Efter {other} passer ingen af dine brikker.",
        Merit.MORE_TO_PLAY: f"Det er {listed(names)}. Efter {other} er der færre.",
        Merit.LONGER_RUN: f"Det er {listed(names)}, {_IF_LEFT_ALONE}.",
        Merit.CAN_WAIT: f"{kept} passer stadig bagefter, men efter {other} passer {laid} ikke.",
        Merit.MORE_WAYS_IN: f"Bliver for eksempel {first} lagt, kan du komme af med {last}.",
        Merit.OUT_FIRST: line,
        Merit.LATER_BONUS: line,
        Merit.HOLDS_BACK: f"{known} Efter {other} følger {listed(names)}.",
    }[merit]


def _to_make(bonus: Bonus) -> str:
    return f"{'bygge' if bonus.bridge else 'lukke'} {a_bonus(bonus)}"


def _next_name(view: SeatView, viewer: Viewer) -> str:
    return viewer.names[(view.seat + 1) % view.players]


def _with_subject(why: str) -> str:
    return why if why.startswith("Det ") else f"Det {why[0].lower()}{why[1:]}"


def _compared_with(move: Placement, rival: Placement, why: str) -> str:
    """Reword a sentence from `why_better` to point at the move that it compares with."""
    rest = why.removeprefix("Giver ")
    if rest == why:
        return f"Det slår {_pointed_at(rival, move)}. {_with_subject(why)}"
    return f"I forhold til {_pointed_at(rival, move)} giver det {rest}"


def _pointed_at(other: Placement, laid: Placement) -> str:
    """Name a move that an exercise's table shows beside the one that was laid."""
    where = "på samme plads" if other.cell == laid.cell else "ved krydset"
    return f"{tile_name(other.tile)} {where}"


# The sentences below are for reviews.

MISSED = "Her lå en bonus."
UNCLEAR = "Svært at bedømme."
NO_FAULTS = "Ekspert fandt ingen fejl."
NO_PLACEMENT = "Du fik ikke lagt en brik denne gang."
MATCH_SO_FAR = "Kampen indtil nu"


def outcome(margin: int) -> str:
    if not margin:
        return "Uafgjort!"
    return "Flot vundet!" if margin > 0 else "Godt kæmpet!"


def best_move(move: Placement, event: Event, *, is_opening: bool) -> str:
    bonus, what = event.bonus, tile_name(move.tile)
    if is_opening:
        what = f"åbningen med {what}"
    elif bonus.hexagons > 1:
        what = a_bonus(bonus)
    elif bonus.is_shape:
        what = "broen" if bonus.bridge else "sekskanten"
    worth = f" til {event.points} point" if event.points else ""
    return f"Dit bedste træk var {what}{worth}."


def cost_heading(cost: int, *, is_grave: bool) -> str:
    return f"{'En fejl' if is_grave else 'En lille fejl'}: cirka {cost} point i længden."


def find_better(*, is_fault: bool) -> str:
    return f"Kan du finde {'et bedre træk' if is_fault else 'bonussen'}?"


def better_move(played: Placement, better: Placement, why: str) -> str:
    return f"Der var et bedre træk med {_other_tile(played, better)}. {_with_subject(why)}"


def unclear(played: Placement, preferred: Placement) -> str:
    other = _other_tile(played, preferred)
    return f"Ekspert foretrækker et andet træk med {other}, men kan ikke pege på en grund."


def _other_tile(played: Placement, other: Placement) -> str:
    return "samme brik" if played.tile == other.tile else tile_name(other.tile)


def praise(why: str) -> str:
    return f"Dit træk var klart bedre end det næstbedste. {_with_subject(why)}"


def missed_bonus(view: SeatView, move: Placement) -> str:
    could = f"kunne {_to_make(view.bonus(move))} til {view.points(move)} point"
    return f"{tile_name(move.tile)} {could}, og den chance kom ikke igen."


def luck_and_choices(margin: int, cost: int) -> str:
    """Split a loss into what the player's choices cost, and luck and the opponents' play."""
    ended, luck = f"Du endte {_standing(margin)}", margin + cost
    if not cost:
        return f"{ended}, men det kunne du ikke gøre for."
    if luck > 0:
        rest = ", så det kunne være gået din vej"
    else:
        rest = f". De sidste {-luck} var uheld og modspil" if luck else ""
    return f"{ended}. Med andre træk kunne du have hentet cirka {cost} point{rest}."


def _standing(margin: int) -> str:
    if not margin:
        return "lige"
    return f"{number(abs(margin))} point {'foran' if margin > 0 else 'bagud'}"


# The sentences below are for puzzles, and for retries of a player's own mistakes.

WELL_DONE, TRY_AGAIN = "Flot!", "Prøv igen."
SHOWN_TODAY = "Du har set løsningen i dag, så den tæller først en anden dag."
FIND_THE_BONUS = "Find broen eller sekskanten, der giver flest point."
FIND_THE_BEST = "Hvilket træk er bedst i længden?"


def find_a_better(played: Placement) -> str:
    return f"Du lagde {tile_name(played.tile)} ved krydset. {find_better(is_fault=True)}"


def find_the_ending(view: SeatView) -> str:
    lead = view.scores[view.seat] - view.scores[1 - view.seat]
    how = f"Du er {_standing(lead)}" if lead else "I står lige"
    return f"{how}. Hvilket træk ender bedst, når ingen laver fejl?"


def confirm(move: Placement) -> str:
    """Ask the player to confirm a move, without its points, which could give the answer away."""
    return f"Skal {tile_name(move.tile)} ligge her? Så tryk på Læg her."


def solution(view: SeatView, move: Placement) -> str:
    return f"Læg {tile_name(move.tile)} {whereabouts(view.table, move.cell)}."


def rivals_tile(view: SeatView, rival: str, tile: Tile) -> str:
    """Say where an opponent's tile fits now, or else which own moves would make room for it."""
    name = tile_name(tile)
    places = [whereabouts(view.table, each.cell) for each in view.table.placements(1 << tile)]
    if places:
        return f"{rival} kan lægge {name} {' eller '.join(places)}."
    openers = {p.tile for p in view.placements() if view.table_after(p).placements(1 << tile)}
    if openers:
        own = " eller ".join(sorted(map(tile_name, openers)))
        return f"{name} passer ikke nu, men du kan åbne en plads til den med {own}."
    worth = f"På hånden tæller den {total(1 << tile)} point."
    return f"{rival} kan ikke lægge {name} i næste tur, hvad du end lægger. {worth}"


def bonus_won(view: SeatView, move: Placement) -> str:
    bonus, points = view.bonus(move), view.points(move)
    how = "Spidsen rører en brik, så det er" if bonus.bridge else "Brikken lukker"
    earned = f"{points - bonus.points} + {bonus.points} = {points} point"
    return f"{how} {a_bonus(bonus)}: {earned}."


def too_few_points(view: SeatView, move: Placement) -> str:
    bonus, points = view.bonus(move), view.points(move)
    if bonus.is_shape:
        return f"Det er {a_bonus(bonus)} til {points} point, men du kan få endnu mere."
    return f"{tile_name(move.tile)} passer, men giver kun {points} point og ingen bonus."


def best_ending(ended: Round, move_index: int, viewer: Viewer) -> str:
    return f"{_ending(ended, move_index, viewer)}."


def worse_ending(ended: Round, move_index: int, viewer: Viewer, cost: int) -> str:
    return f"{_ending(ended, move_index, viewer)}. Du kan gøre det {cost} point bedre."


def _ending(ended: Round, move_index: int, viewer: Viewer) -> str:
    """Tell of the reply to a move, and of how the round ends."""
    view = ended.view(viewer.seat)
    rival, reply = viewer.name(1 - view.seat), ""
    for move in ended.moves[move_index + 1 : move_index + 2]:
        does = f"svarer med {tile_name(move.tile)}" if isinstance(move, Placement) else "melder pas"
        reply = f"{rival} {does}. "
    lead = _standing(view.scores[view.seat] - view.scores[1 - view.seat])
    if 0 not in view.hand_sizes:
        return f"{reply}Spillet ender låst, og du slutter {lead}"
    if view.hand:
        return f"{reply}{rival} lægger sin sidste brik først, og du slutter {lead}"
    return f"{reply}Du lægger din sidste brik først og slutter {lead}"


def rest_of_round(ended: Round, start: int, viewer: Viewer) -> list[str]:
    moves = [f"{narration.sentence(event, viewer)}." for event in ended.events[start:]]
    return [*moves, narration.closing_explained(ended.view(), viewer)]


def judged_best(move: Placement, rival: Placement, why: str, gain: int) -> str:
    return f"{_compared_with(move, rival, why)} Vi skønner, at det er {gain} point bedre."


def judged_worse(cost: int) -> str:
    return f"Det koster nok omkring {cost} point i længden."


def experts_choice(move: Placement, played: Placement, why: str) -> str:
    return f"Det er Eksperts valg. {_compared_with(move, played, why)}"


def better_than_before(move: Placement, played: Placement) -> str:
    return f"Det er bedre end {_pointed_at(played, move)}."


def still_costly(cost: int, *, is_the_same: bool) -> str:
    same = "Det var det, du gjorde i spillet. " if is_the_same else ""
    return f"{same}Det koster cirka {cost} point i længden."
