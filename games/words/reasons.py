"""Why a move is good, in Danish. Each claim is a Reason, or plainly said to be a judgement."""

from games.bots.merits import Merit, Reason
from games.bots.reasoning import plain_reason, reason_for
from games.engine import DRAW, Move, Placement, SeatView
from games.engine.scoring import Bonus

from .prompts import next_step
from .terms import a_bonus, listed, tile_count, tile_name
from .viewer import Viewer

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
    other: str = "det andet træk",
) -> str:
    """Pass `reason` if it is known already. `other` is what to call the rival."""
    reason = reason or reason_for(view, better, rival)
    if reason.merit in (Merit.BONUS, Merit.GOES_OUT):
        return _plainly(reason, view.points(better))
    gain = view.points(better) - view.points(rival)
    if reason.merit is Merit.MORE_POINTS:
        return f"Giver {gain} point mere med det samme."
    if gain > 0:
        lead = f"Giver {gain} point mere med det samme og"
    else:
        lead = f"Giver {-gain} point mindre nu, men" if gain else "Giver lige så mange point og"
    tiles = tile_name(better.tile), tile_name(rival.tile)
    evidence = _evidence(reason, _following(view, viewer), other, *tiles)
    return f"{lead} {_edge(reason, view, viewer)}. {evidence}".strip()


def _plainly(reason: Reason, points: int) -> str:
    if reason.merit is Merit.GOES_OUT:
        return f"Det er din sidste brik, så du går ud. Den giver {points} point."
    verb = "Bygger" if reason.bonus.bridge else "Lukker"
    return f"{verb} {a_bonus(reason.bonus)}: {points} point."


def to_make(bonus: Bonus) -> str:
    return f"{'bygge' if bonus.bridge else 'lukke'} {a_bonus(bonus)}"


def _following(view: SeatView, viewer: Viewer) -> str:
    return viewer.names[(view.seat + 1) % view.players]


def _edge(reason: Reason, view: SeatView, viewer: Viewer) -> str:
    """The rest of a sentence that has used "giver" already."""
    merit, bonus, amount, _ = reason
    following = _following(view, viewer)
    others = following if view.players == 2 else "de andre"
    fitting = f"sørger for, at du har {tile_count(amount)}, der passer bagefter"
    return {
        Merit.SETS_UP: f"lægger op til {a_bonus(bonus)}, som du selv har brikken til",
        Merit.KEEPS_BONUS: f"bevarer {a_bonus(bonus)}, som du selv har brikken til",
        Merit.PLANS: f"lægger op til {a_bonus(bonus)} om to træk",
        Merit.INVITES: "åbner flere veje til en bonus",
        Merit.OPENS_NOTHING: f"åbner ingen {'bro' if bonus.bridge else 'sekskant'} for {others}",
        Merit.BLOCKS: f"spærrer for {a_bonus(bonus)}, som du ikke selv har brikken til",
        Merit.LESS_DANGER: f"efterlader færre veje til en bonus for {others}",
        Merit.SHUTS_OUT: f"udnytter, hvad {following} mangler",
        Merit.FEWER_REPLIES: f"gør det sværere for {following} at lægge",
        Merit.STAYS_TIGHT: "lader dig holde bordet mere lukket",
        Merit.KEEPS_A_FIT: fitting,
        Merit.MORE_TO_PLAY: fitting,
        Merit.LONGER_RUN: f"gør plads til {amount} af dine brikker i træk",
        Merit.RESERVES: "sikrer dig en plads, som kun dine brikker passer i",
        Merit.CAN_WAIT: "får den rigtige brik lagt først",
        Merit.AWKWARD_TILE: "skiller dig af med en besværlig brik",
        Merit.MORE_WAYS_IN: "gør det lettere at få plads til resten af din hånd",
        Merit.MORE_EDGES: "holder din hånd mere blandet",
        Merit.LIGHTER_HAND: "skiller dig af med en tungere brik, før runden slutter",
        Merit.OUT_FIRST: "lader dig lægge din sidste brik, når I begge spiller bedst muligt",
        Merit.HOLDS_BACK: f"holder {following} fra at blive færdig, hvis I spiller perfekt",
        Merit.LATER_BONUS: f"fører til {a_bonus(bonus)}, når I begge spiller bedst muligt",
    }.get(merit, "er efter Eksperts skøn bedst i længden")


def _evidence(reason: Reason, following: str, other: str, laid: str, kept: str) -> str:
    """The tiles behind a claim, so that it can be checked on the table."""
    merit, bonus, amount, shown = reason
    names = [tile_name(each.tile) for each in shown]
    only = f"kun {amount}" if amount else "ingen"
    if merit is Merit.AWKWARD_TILE:
        left = f"{only.capitalize()} af de brikker, der er tilbage,"
        return f"{left} kan ligge op ad {laid}. Flere kan ligge op ad {kept}."
    if not names:
        return ""
    first, last, make = names[0], names[-1], to_make(bonus)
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
            f"{following} har tidligere ikke kunnet lægge, så du ved, at mindst {amount} af "
            f"brikkerne på den hånd ikke passer bagefter. Efter {other} passer også {first}."
        ),
        Merit.FEWER_REPLIES: (
            f"{only.capitalize()} {_UNSEEN} passer bagefter. "
            f"Efter {other} passer {'flere, ' * bool(amount)}for eksempel {first}."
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
