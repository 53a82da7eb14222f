"""A finished first go, as its player sees it."""

from typing import NamedTuple

from . import challenges, sharing
from .medals import MEDALS, Medal, medal_for
from .models import Attempt
from .streaks import Streak
from .yardsticks import Yardstick, yardsticks


class Result(NamedTuple):
    scores: tuple[int, ...]
    medal: Medal | None
    ladder: list[tuple[Medal, Yardstick]]  # gold first
    share_text: str
    legend: list[tuple[str, str]]  # of the symbols in that text


def result_of(attempt: Attempt, streak: Streak, origin: str) -> Result:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    measured, symbols = yardsticks(attempt.day), sharing.high_points(view)
    medal, link = medal_for(attempt, measured), origin + challenges.address_of(attempt)
    return Result(
        tuple(view.scores),
        medal,
        list(zip(MEDALS, measured, strict=True))[::-1],
        sharing.share_text(attempt, medal, symbols, streak.ending(attempt.day), link),
        [(symbol, meaning) for symbol, meaning in sharing.LEGEND.items() if symbol in symbols],
    )
