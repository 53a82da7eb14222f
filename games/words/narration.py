"""These sentences tell what has happened in a round, and how its points came about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine import DRAW, PASS, End, Event, Placement, SeatView
from games.engine.scoring import closing_gains, sole_leader
from games.engine.tiles import total

from .names import Viewer
from .terms import a_bonus, listed, number, tile_count, tile_name

DEALING = "Brikkerne bliver delt ud."


class Line(NamedTuple):
    text: str
    seat: int
    last_event: int  # its index


def log(events: Sequence[Event], viewer: Viewer, since: int = 0) -> Iterator[Line]:
    """Yield a line for each move, except that a turn's draws and the pass after them share one."""
    draws = paid = 0
    for index, event in enumerate(events):
        if event.move is DRAW:
            draws, paid = draws + 1, paid - event.points
        following = events[index + 1].move if index + 1 < len(events) else None
        if event.move is not DRAW or following not in (DRAW, PASS):
            if index >= since:
                text = sentence(event, viewer.at(index), opening=not index, draws=draws, paid=paid)
                yield Line(text, event.seat, index)
            draws = paid = 0


@lru_cache(maxsize=16384)
def sentence(
    event: Event, viewer: Viewer, *, opening: bool = False, draws: int = 0, paid: int = 0
) -> str:
    """Tell of a move. It can also cover the turn's `draws`, which cost `paid` in all."""
    seat, move, points, bonus = event
    name = viewer.name(seat)
    if move is DRAW:
        return f"{name} trak {tile_count(draws or 1)}{loss(paid or -points)}"
    if not isinstance(move, Placement):
        drew = f"trak {tile_count(draws)} og " if draws else ""
        return f"{name} {drew}meldte pas{loss(paid - points)}"
    pips = points - bonus.points
    earned = f"{pips} + {bonus.points}" if pips and bonus.points else str(points)
    if opening:
        return f"{name} åbnede med {tile_name(move.tile)}: {earned} point"
    if bonus.is_shape:
        return f"{name} {'byggede' if bonus.bridge else 'lukkede'} {a_bonus(bonus)}: {earned} point"
    return f"{name} lagde {tile_name(move.tile)}: {earned} point"


def a_bonus_worth(event: Event) -> str:
    return f"{a_bonus(event.bonus)} til {event.points} point"


def feat(event: Event) -> str:
    """Tell of a placement in words that follow a name, and that give no tile away."""
    if not event.bonus.is_shape:
        return f"lagde en brik til {event.points} point"
    return f"{'byggede' if event.bonus.bridge else 'lukkede'} {a_bonus_worth(event)}"


def loss(cost: int) -> str:
    return f": {number(-cost)} point" if cost else ""


def last_tile_warning(view: SeatView, viewer: Viewer) -> str:
    """Warn of the opponents who have one tile left, and so may go out in their next turn."""
    close = [s for s, size in enumerate(view.hand_sizes) if size == 1 and s != viewer.seat]
    if view.end or not close:
        return ""
    return f"{listed([viewer.name(seat) for seat in close])} har kun én brik tilbage!"


def ending(view: SeatView, viewer: Viewer) -> str:
    if view.end is End.OUT:
        return f"{_last_tile(view, viewer.at(len(view.events) - 1))} og gik ud"
    return "Ingen kan lægge, så spillet er låst"


def _last_tile(view: SeatView, viewer: Viewer) -> str:
    out = view.hand_sizes.index(0)
    return f"{viewer.name(out)} lagde {'din' if out == viewer.seat else 'sin'} sidste brik"


def closing_points(view: SeatView) -> list[int]:
    """Return what each seat gained when the hands were counted."""
    gains = list(view.scores)
    for event in view.events:
        gains[event.seat] -= event.points
    return gains


def closing(view: SeatView, viewer: Viewer) -> list[Line]:
    """Return the log's last lines, which make its points add up to the score."""
    if not view.end:
        return []
    how = "gik ud med den sidste brik" if view.end is End.OUT else "havde mindst på hånden"
    viewer = viewer.at(len(view.events) - 1)
    return [
        Line(f"{viewer.name(seat)} {how}: {number(gain)} point", seat, len(view.events))
        for seat, gain in enumerate(closing_points(view))
        if gain
    ]


def closing_explained(view: SeatView, viewer: Viewer) -> str:
    """Say how a round ended, and where the last points came from."""
    sums = [total(hand) for hand in view.revealed or ()]
    if view.end is End.OUT:
        bonus = view.rules.going_out
        for_that = f"{bonus} point i bonus og " if bonus else ""
        return f"{ending(view, viewer)}. Det gav {for_that}{sum(sums)} point for de andres brikker."
    hands = listed([f"{viewer.mid_sentence(seat)} {left}" for seat, left in enumerate(sums)])
    gains = "".join(f" {line.text}." for line in closing(view, viewer))
    return f"{ending(view, viewer)}. På hånden havde {hands}.{gains}"


def who_won(totals: Sequence[int], what: str, viewer: Viewer) -> str:
    """Say who won `what`, which is a word such as "kampen"."""
    winner = sole_leader(totals)
    if winner is None:
        return f"{what.capitalize()} endte uafgjort"
    return f"{viewer.name(winner)} vandt {what}{'!' if winner == viewer.seat else ''}"


def standing(totals: Sequence[int], target: int, viewer: Viewer) -> str:
    """Say how a match stands between two rounds."""
    leader = sole_leader(totals)
    if leader is None:
        tied = [seat for seat, total in enumerate(totals) if total == max(totals)]
        again = ", så I spiller en runde mere" if max(totals) >= target else ""
        return f"{_subject(tied, viewer)} står lige{again}."
    return f"{viewer.name(leader)} fører. I spiller til {target} point."


def running_score(wins: Sequence[int], names: Sequence[str], unit: str = "") -> str:
    """Say how the wins stand between two players, with the leader's first."""
    score, leader = f"{max(wins)}–{min(wins)}{unit}.", sole_leader(wins)
    return f"Det står {score}" if leader is None else f"{names[leader]} fører {score}"


def _subject(seats: Sequence[int], viewer: Viewer) -> str:
    """Name the seats at the start of a sentence, as in "Emma og du"."""
    return listed([viewer.name(seats[0]), *map(viewer.mid_sentence, seats[1:])])


def lead(totals: Sequence[int], viewer: Viewer) -> str:
    """Say who leads a match in progress, and by how much."""
    leader = sole_leader(totals)
    if leader is None:
        return "Der er dødt løb"
    second, first = sorted(totals)[-2:]
    return f"{viewer.name(leader)} fører med {first - second} point"


def how_it_ended(view: SeatView, viewer: Viewer, points: Sequence[int] = ()) -> str:
    """Say who got the round's last points and why, and if another has the most `points`."""
    gains = closing_points(view)
    if view.end is End.OUT:
        gainers, how = [view.hand_sizes.index(0)], _went_out(view, viewer)
    else:
        gainers, how = [seat for seat, gain in enumerate(gains) if gain], "Ingen kan lægge mere."
        if gainers:
            who = _subject(gainers, viewer)
            each = " hver" if len(gainers) > 1 else ""
            how += f" {who} har mindst på hånden og får {number(gains[gainers[0]])} point{each}."
    leader = sole_leader(points) if points else None
    if gainers and leader is not None and leader not in gainers:
        return f"{how} Men {viewer.mid_sentence(leader)} fik flest point."
    return how


def _went_out(view: SeatView, viewer: Viewer) -> str:
    out, left = view.hand_sizes.index(0), sum(map(total, view.revealed or ()))
    is_own = out == viewer.seat
    first = f"{viewer.name(out)} kom først af med {'dine brikker!' if is_own else 'sine brikker.'}"
    whose = viewer.possessive(1 - out) if view.players == 2 else "de andres"
    if (bonus := view.rules.going_out) and left:
        return f"{first} Det giver {bonus} point plus {whose} {left}."
    return f"{first} Det giver {bonus + left} point."


_BREAKDOWN_ROWS = (
    "Lagte brikker",
    "Åbningsbonus",
    "Sekskanter",
    "Broer",
    "Trukne brikker",
    "Pas",
    "Lagde sidste brik",
    "De andres brikker",
    "Mindst på hånden",
)


def breakdown(view: SeatView) -> list[tuple[str, list[int]]]:
    """Return a label and each seat's points for every way that anyone scored in the round."""
    rows: dict[str, list[int]] = defaultdict(lambda: [0] * view.players)
    for seat, move, points, bonus in view.events:
        if not isinstance(move, Placement):
            rows["Trukne brikker" if move is DRAW else "Pas"][seat] += points
            continue
        rows["Lagte brikker"][seat] += points - bonus.points
        if bonus.points:
            label = "Sekskanter" if bonus.hexagons else "Broer" if bonus.bridge else "Åbningsbonus"
            rows[label][seat] += bonus.points

    if view.revealed and view.end is End.OUT:
        seat = view.hand_sizes.index(0)
        rows["Lagde sidste brik"][seat] = view.rules.going_out
        rows["De andres brikker"][seat] = sum(map(total, view.revealed))
    elif view.revealed:
        rows["Mindst på hånden"] = closing_gains(view.revealed, view.rules)
    return [(label, rows[label]) for label in _BREAKDOWN_ROWS if any(rows.get(label, ()))]
