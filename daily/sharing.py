"""A result as a few lines that give away no tile."""

from games.engine import DRAW, PASS, SeatView
from games.words.terms import number

from . import clock
from .models import Attempt

PLACED, DREW_FIRST, BRIDGE, HEXAGON, PASSED = "🔺", "🔹", "🌉", "⭐", "⬜"
LEGEND = [
    (PLACED, "lagde en brik"),
    (DREW_FIRST, "trak og lagde"),
    (BRIDGE, "bro"),
    (HEXAGON, "sekskant"),
    (PASSED, "pas"),
]


def turn_symbols(view: SeatView) -> str:
    symbols = []
    drew = False
    for seat, move, _, bonus in view.events:
        if seat != view.seat:
            continue
        if move is PASS:
            symbols.append(PASSED)
        elif move is not DRAW:
            plain = DREW_FIRST if drew else PLACED
            symbols.append(HEXAGON if bonus.hexagons else BRIDGE if bonus.bridge else plain)
        drew = move is DRAW
    return "".join(symbols)


def share_text(attempt: Attempt, view: SeatView, link: str) -> str:
    own, ida = view.scores
    marks = ["med hjælp"] * attempt.seat.aided + ["spillet senere"] * attempt.late
    return "\n".join(
        [
            f"Trekantdomino nr. {clock.number(attempt.day)}",
            f"{number(own)} point mod Idas {number(ida)}" + f" ({', '.join(marks)})" * bool(marks),
            turn_symbols(view),
            link,
        ]
    )
