"""Ida is the first computer at every table, and these are the things that she says."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import DRAW, PASS, Event, Placement, SeatView

from .narration import running_score

_MORNING, _EVENING = range(5, 10), range(18, 24)


def greeting(hour: int) -> str:
    if hour in _MORNING:
        return "Godmorgen"
    return "Godaften" if hour in _EVENING else "Hej"


def _score(wins: tuple[int, int], unit: str = "") -> str:
    return running_score(wins, ("Du", "Jeg"), unit)


def welcome(wins: tuple[int, int], *, has_played_today: bool) -> str:
    if has_played_today:
        return f"{_score(wins)} Tak for i dag!"
    if wins[0] > wins[1]:
        return f"{_score(wins)} Jeg vil have revanche!"
    return f"{_score(wins)} Kan du slå mig?" if any(wins) else "Skal vi tage en runde?"


def hello(name: str, wins: tuple[int, int]) -> str:
    """Greet the player as a match begins, in the few words that her bubble holds."""
    hi = f"Hej, {name}!" if name else "Hej!"
    return f"{hi} {_score(wins) if any(wins) else 'God fornøjelse.'}"


class Remark(NamedTuple):
    text: str
    expression: str  # the key of one of her portraits
    move: int | None = None  # the index of the event that it answers


class _Moment(NamedTuple):
    expression: str
    lines: tuple[str, ...]


_OWN_HEXAGON = _Moment("ida-surprised", ("Sikke en sekskant!", "Nej, hvor flot!", "Du er skrap!"))
_OWN_BRIDGE = _Moment("ida-surprised", ("Flot bro!", "Godt set!", "Du kan bygge broer!"))
_OWN_PASS = _Moment("ida", ("Op med humøret!", "Det var ærgerligt."))
_OWN_LAST_TILE = _Moment("ida-surprised", ("Uha, du har kun én!",))
_HER_HEXAGON = _Moment("ida-glad", ("Juhu, en sekskant!", "Seks i ring!", "Den sad!"))
_HER_BRIDGE = _Moment("ida-glad", ("Se, en bro!", "Jeg elsker broer!", "Den bro tager jeg!"))
_HER_PASS = _Moment("ida-glum", ("Øv, jeg må melde pas.", "Åh nej, det blev pas."))
_HER_LAST_TILE = _Moment("ida-glad", ("Kun én brik tilbage!",))


def remarks(view: SeatView, her_seat: int) -> Iterator[Remark]:
    """Yield what she has said in the round. It follows from the moves that everyone has seen.

    Each line is said once, and she is silent at a kind of moment whose lines are used up.
    """
    sizes, times = [view.rules.hand_size(view.players)] * view.players, Counter[_Moment]()
    for index, event in enumerate(view.events):
        sizes[event.seat] += -1 if isinstance(event.move, Placement) else event.move is DRAW
        if event.seat not in (view.seat, her_seat):
            continue
        moment = _moment_of(event, sizes[event.seat], is_hers=event.seat == her_seat)
        if moment and times[moment] < len(moment.lines):
            # The opening's points decide where she starts, so that the rounds differ.
            line = (view.events[0].points + times[moment]) % len(moment.lines)
            times[moment] += 1
            yield Remark(moment.lines[line], moment.expression, index)


def _moment_of(event: Event, tiles_left: int, *, is_hers: bool) -> _Moment | None:
    if event.bonus.hexagons:
        return _HER_HEXAGON if is_hers else _OWN_HEXAGON
    if event.bonus.bridge:
        return _HER_BRIDGE if is_hers else _OWN_BRIDGE
    if event.move is PASS:
        return _HER_PASS if is_hers else _OWN_PASS
    if tiles_left == 1 and event.move is not DRAW:
        return _HER_LAST_TILE if is_hers else _OWN_LAST_TILE
    return None


def farewell(winner: int | None, own_seat: int, her_seat: int, wins: tuple[int, int]) -> Remark:
    """Say her last word on a match or a daily round. `wins` has the player's first."""
    if winner == own_seat:
        return Remark(f"Tillykke! {_score(wins, ' i sejre')}", "ida-surprised")
    if winner == her_seat:
        return Remark(f"Tak for spillet! {_score(wins, ' i sejre')}", "ida-glad")
    return Remark("Det var tæt!" if winner is None else "Der blev vi begge slået!", "ida")
