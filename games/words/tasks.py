"""What a puzzle asks, and how a try is answered."""

from games.engine import Placement, Round, SeatView
from games.engine.tiles import Tile, total

from . import narration
from .coaching import about_it, standing
from .descriptions import whereabouts
from .terms import a_bonus, tile_name
from .viewer import Viewer

WELL_DONE, TRY_AGAIN = "Flot!", "Prøv igen."
SHOWN_TODAY = "Du har set løsningen i dag, så opgaven tæller først som løst en anden dag."

FIND_THE_BONUS = "Du kan lukke en sekskant eller bygge en bro. Find trækket, der giver flest point."
FIND_THE_BEST = "Hvilket træk er bedst i længden? Svaret er computerens skøn, ikke et facit."
FIND_A_BETTER = "Her kunne du have spillet bedre. Hvad vil du lægge nu?"


def find_the_ending(view: SeatView) -> str:
    lead = view.scores[view.seat] - view.scores[1 - view.seat]
    how = f"Du er {standing(lead)}" if lead else "I står lige"
    return f"{how}. Hvilket træk giver dig den bedste slutstilling, når I begge spiller perfekt?"


def confirm(move: Placement) -> str:
    """It tells no points, since they may be the answer."""
    return f"Skal {tile_name(move.tile)} ligge her? Så tryk på Læg her."


def solution(view: SeatView, move: Placement) -> str:
    return f"Læg {tile_name(move.tile)} {whereabouts(view.table, move.cell)}."


def rivals_tile(view: SeatView, rival: str, tile: Tile) -> str:
    """Where it fits now, or else which of the seat's own moves would make room for it."""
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
    return f"{how} {a_bonus(bonus)}: {earned}. Intet træk giver mere."


def too_few_points(view: SeatView, move: Placement) -> str:
    bonus, points = view.bonus(move), view.points(move)
    if bonus.is_shape:
        return f"Det er {a_bonus(bonus)} til {points} point, men du kan få endnu mere."
    return f"{tile_name(move.tile)} passer, men giver kun {points} point og ingen bonus."


def best_ending(ended: Round, move_index: int, viewer: Viewer, gain: int) -> str:
    """`gain` is over the best of the wrong moves."""
    return f"{_outcome(ended, move_index, viewer)}. Det næstbedste er {gain} point dårligere."


def worse_ending(ended: Round, move_index: int, viewer: Viewer, cost: int) -> str:
    return f"{_outcome(ended, move_index, viewer)}. Du kan gøre det {cost} point bedre."


def _outcome(ended: Round, move_index: int, viewer: Viewer) -> str:
    """The reply to a move, and how the round ends."""
    view = ended.view(viewer.seat)
    rival, reply = viewer.name(1 - view.seat), ""
    for move in ended.moves[move_index + 1 : move_index + 2]:
        does = f"svarer med {tile_name(move.tile)}" if isinstance(move, Placement) else "melder pas"
        reply = f"{rival} {does}. "
    lead = standing(view.scores[view.seat] - view.scores[1 - view.seat])
    if 0 not in view.hand_sizes:
        return f"{reply}Spillet ender låst, og du slutter {lead}"
    if view.hand:
        return f"{reply}{rival} lægger sin sidste brik først, og du slutter {lead}"
    return f"{reply}Du lægger din sidste brik først og slutter {lead}"


def rest_of_round(ended: Round, start: int, viewer: Viewer) -> list[str]:
    moves = [f"{narration.sentence(event, viewer)}." for event in ended.events[start:]]
    return [*moves, narration.closing_explained(ended.view(), viewer)]


def beside(rival: str, why: str) -> str:
    """A sentence of `why_better`, with the move that it compares with."""
    rest = why.removeprefix("Giver ")
    return about_it(why) if rest == why else f"I forhold til {rival} giver det {rest}"


def judged_best(why: str, gain: int) -> str:
    return f"{beside('det oplagte træk', why)} Vi skønner, at det er cirka {gain} point bedre."


def judged_worse(cost: int) -> str:
    return f"Det koster efter vores skøn cirka {cost} point i længden."


def experts_choice(why: str) -> str:
    return f"Det er Eksperts valg. {beside('dit træk i spillet', why)}"


def nearly_as_good(best: Placement) -> str:
    return (
        f"Ekspert foretrækker et træk med {tile_name(best.tile)}, men dit er omtrent lige så godt."
    )


def still_costly(cost: int, *, is_the_same: bool) -> str:
    same = "Det var det, du gjorde i spillet. " * is_the_same
    return f"{same}Det koster efter Eksperts skøn cirka {cost} point i længden."
