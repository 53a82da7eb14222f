"""A result as a few lines that give away no tile."""

from games.display.words import number
from games.engine import DRAW, PASS, SeatView
from games.models import Game

from . import clock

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


def share_text(game: Game, view: SeatView, link: str) -> str:
    assert game.day is not None
    own, ida = view.scores
    marks = ["med hjælp"] * game.aided + ["spillet senere"] * game.late
    return "\n".join(
        [
            f"Trekantdomino nr. {clock.number(game.day)}",
            f"{number(own)} point mod Idas {number(ida)}" + f" ({', '.join(marks)})" * bool(marks),
            turn_symbols(view),
            link,
        ]
    )
