"""Which puzzle comes next."""

from collections import Counter
from typing import NamedTuple

from .collection import Difficulty, Kind, Puzzle, shipped_puzzles
from .progress import Progress, Results

STEP_UP = 5  # puzzles of a kind solved at the first try, for each step in difficulty


class Series(NamedTuple):
    kind: Kind
    difficulty: Difficulty

    def __str__(self) -> str:
        return f"{self.kind}-{self.difficulty}"

    def puzzles(self) -> list[Puzzle]:
        return [each for each in shipped_puzzles().values() if (each.kind, each.difficulty) == self]


SERIES = {str(each): each for each in (Series(k, d) for k in Kind for d in Difficulty)}


def is_solved(puzzle: Puzzle, results: Results) -> bool:
    return results.get(puzzle.id, 0) >= Progress.SOLVED


def next_puzzle(
    results: Results, series: Series | None = None, after: Puzzle | None = None
) -> Puzzle | None:
    """An unsolved one, from the series while it has any. Else the kinds take turns.

    Those whose solution has been shown come last.
    """
    unsolved = [
        each
        for each in shipped_puzzles().values()
        if each != after and not is_solved(each, results)
    ]
    in_series = [each for each in unsolved if (each.kind, each.difficulty) == series]
    kinds, due = list(Kind), _due(results)
    first = kinds.index(after.kind) + 1 if after else 0

    def order(puzzle: Puzzle) -> tuple[int, ...]:
        was_shown = results.get(puzzle.id) is Progress.SHOWN
        return (
            was_shown,
            (kinds.index(puzzle.kind) - first) % len(kinds),
            (puzzle.difficulty - due[puzzle.kind]) % len(Difficulty),
            was_shown and after is not None and puzzle.id < after.id,  # or two would alternate
        )

    return min(in_series or unsolved, key=order, default=None)


def _due(results: Results) -> dict[Kind, int]:
    """The difficulty that a player has reached in each kind."""
    clean = Counter(
        each.kind
        for each in shipped_puzzles().values()
        if results.get(each.id) is Progress.FIRST_TRY
    )
    return {kind: min(Difficulty.EASY + clean[kind] // STEP_UP, Difficulty.HARD) for kind in Kind}
