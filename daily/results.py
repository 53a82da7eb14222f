"""How far an attempt has come, and a finished first go as its player sees it."""

from typing import NamedTuple

from . import challenges, share_texts
from .medals import Medal, medal_for, thresholds, yardsticks
from .models import Attempt, Day
from .streaks import Streak


class Showing(NamedTuple):
    """As plain values for a template."""

    game_id: int
    status: str
    score: int | None
    margin: int | None
    aided: bool
    late: bool

    @classmethod
    def of(cls, attempt: Attempt) -> "Showing":
        seat = attempt.seat
        return cls(
            seat.game_id, seat.game.status, seat.score, seat.margin, seat.aided, attempt.late
        )


class DayResult(NamedTuple):
    scores: tuple[int, ...]
    medal: Medal | None
    thresholds: list[tuple[Medal, int]]
    challenge: str  # its address
    share_text: str
    legend: list[tuple[str, str]]  # of the symbols in that text


def result_of(attempt: Attempt, stored: Day | None, streak: Streak, origin: str) -> DayResult:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    measured, symbols = yardsticks(stored), share_texts.high_points(view)
    medal, link = medal_for(attempt, measured), origin + challenges.address_of(attempt)
    return DayResult(
        tuple(view.scores),
        medal,
        thresholds(measured),
        challenges.address_of(attempt),
        share_texts.share_text(attempt, medal, symbols, streak.ending(attempt.day), link),
        [(symbol, meaning) for symbol, meaning in share_texts.LEGEND.items() if symbol in symbols],
    )
