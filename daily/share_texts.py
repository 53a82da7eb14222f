"""A result as a few lines that give away no tile."""

from itertools import accumulate

from games.engine import DRAW, PASS, End, SeatView

from . import clock
from .medals import Medal
from .models import Attempt
from .streaks import in_a_row

HEXAGON, BRIDGE, WENT_OUT, COMEBACK, NO_DRAW = "⭐", "🌉", "🏁", "📈", "🎯"
LEGEND = {
    HEXAGON: "sekskant",
    BRIDGE: "bro",
    WENT_OUT: "lagde sidste brik",
    COMEBACK: "vendte runden",
    NO_DRAW: "kunne lægge hver gang",
}
FAR_BEHIND = 30  # points
MOST_SYMBOLS = 6
DARE = "Kan du gøre det bedre?"


def high_points(view: SeatView) -> list[str]:
    own = [event for event in view.events if event.seat == view.seat]
    leads = accumulate(e.points if e.seat == view.seat else -e.points for e in view.events)
    has_won = view.scores[view.seat] > view.scores[1 - view.seat]
    feats = {
        COMEBACK: has_won and min(leads) <= -FAR_BEHIND,
        NO_DRAW: not any(event.move in (DRAW, PASS) for event in own),
        WENT_OUT: view.end is End.OUT and not view.hand,
    }
    shapes = [HEXAGON] * sum(event.bonus.hexagons for event in own)
    shapes += [BRIDGE] * sum(event.bonus.bridge for event in own)
    done = [symbol for symbol, is_done in feats.items() if is_done]
    return shapes[: MOST_SYMBOLS - len(done)] + done


def verdict(attempt: Attempt) -> str:
    """To follow a name: "vandt med 37"."""
    margin = attempt.seat.margin or 0
    marks = ["med hjælp"] * attempt.seat.aided + ["spillet senere"] * attempt.late
    said = (
        f"{'vandt' if margin > 0 else 'tabte'} med {abs(margin)}" if margin else "spillede uafgjort"
    )
    return said + f" ({', '.join(marks)})" * bool(marks)


def share_text(
    attempt: Attempt, medal: Medal | None, symbols: list[str], run: int, link: str
) -> str:
    """`run` is the streak as it stood after that day."""
    lines = [
        f"Trekantdomino nr. {clock.number(attempt.day)}",
        f"{medal.symbol if medal else ''} Jeg {verdict(attempt)} {''.join(symbols)}",
        f"🔥 {in_a_row(run)}" * bool(run),
        f"{DARE} {link}",
    ]
    return "\n".join(line.strip() for line in lines if line)
