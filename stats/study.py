"""What a keen player has to work on."""

from collections import defaultdict
from typing import Any, NamedTuple

from games.models import Player, PuzzleResult, SeatRound
from games.study.retries import not_yet_corrected
from games.study.reviews import LATEST_ROUNDS, latest_mistakes
from games.study.weaknesses import WEAKNESSES, kind_of
from games.views.retry import address_as_puzzle

COMMONEST = 2


class Habit(NamedTuple):
    label: str
    times: int
    address: str  # of the first own position to try again


def study_figures(player: Player) -> dict[str, Any]:
    by_kind: dict[str, list[tuple[SeatRound, int]]] = defaultdict(list)
    for stored, grade in latest_mistakes(player):
        by_kind[kind_of(grade)].append((stored, grade.move_index))
    waiting = set(not_yet_corrected([each for found in by_kind.values() for each in found]))

    def habit(kind: str) -> Habit:
        first = min(by_kind[kind], key=lambda each: each not in waiting)
        address = f"{address_as_puzzle(*first)}?serie={kind}"
        return Habit(WEAKNESSES[kind].label, len(by_kind[kind]), address)

    commonest = sorted(by_kind, key=lambda kind: -len(by_kind[kind]))[:COMMONEST]
    return {
        "habits": [habit(kind) for kind in commonest],
        "rounds_looked_at": LATEST_ROUNDS,
        "puzzles": player.puzzles.filter(outcome__gte=PuzzleResult.Progress.SOLVED).count(),
    }
