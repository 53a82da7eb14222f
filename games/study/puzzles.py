"""The shipped puzzles are read and judged here, and each player's progress is kept."""

import json
from collections import Counter
from enum import IntEnum, StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from django.db import transaction
from django.utils import timezone

from games.bots import mellem
from games.bots.playout import position_after
from games.engine import PASS, Deal, Move, Placement, Position, Round, parse_move
from games.engine.records import Record, build_record
from games.models import Player
from games.people import players
from games.words import coaching
from games.words.coaching import why_better
from games.words.names import COMPUTERS, Viewer

from .exercises import Answer, Task, note_shown, placement
from .models import PuzzleResult

_SHIPPED = Path(__file__).with_name("puzzles.jsonl")
Progress = PuzzleResult.Progress
Results = dict[int, Progress]  # by the puzzle's id
STEP_UP = 5  # puzzles of a kind solved at the first try, for each step in difficulty
_INFINITY = 10_000  # no margin comes near it


class Kind(StrEnum):
    BONUS = "bonus"
    ENDGAME = "endgame"
    BEST = "best"


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Puzzle(NamedTuple):
    """A puzzle is a standard round for two, stopped where the seat in turn has a move to find."""

    id: int
    kind: Kind
    difficulty: Difficulty
    costs: dict[str, int]  # for every legal placement, the points that it loses beside the best
    deal: str
    moves: str

    @property
    def answers(self) -> list[str]:
        return [move for move, cost in self.costs.items() if not cost]

    def replay(self) -> Round:
        return Round(Deal.parse(self.deal, 2), map(parse_move, self.moves.split()), target=None)

    def record(self) -> Record:
        about = {
            "id": self.id,
            "kind": self.kind,
            "difficulty": self.difficulty.name.lower(),
            "answers": self.answers,
        }
        return build_record([(Deal.parse(self.deal, 2), self.moves.split())], None, puzzle=about)

    def as_line(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":")) + "\n"

    @classmethod
    def from_line(cls, line: str) -> Self:
        plain = cls(**json.loads(line))
        return plain._replace(kind=Kind(plain.kind), difficulty=Difficulty(plain.difficulty))


def read_puzzles(path: Path) -> list[Puzzle]:
    return [Puzzle.from_line(line) for line in path.read_text("utf-8").splitlines()]


@cache
def shipped_puzzles() -> dict[int, Puzzle]:
    return {puzzle.id: puzzle for puzzle in read_puzzles(_SHIPPED)}


def results_of(player: Player | None) -> Results:
    rows = player.puzzles.order_by("puzzle").values_list("puzzle", "outcome") if player else ()
    return {puzzle: Progress(outcome) for puzzle, outcome in rows}


def progress_in(answer: Answer) -> Progress:
    if answer.laid:
        return Progress.SHOWN if answer.is_shown else Progress.SOLVED
    return Progress.MISSED


@transaction.atomic
def save_progress(player: Player, puzzle: int, outcome: Progress) -> None:
    """Save a player's progress with a puzzle. Saving the same again changes nothing."""
    players.lock(player)
    _improve(player, puzzle, outcome, Progress.FIRST_TRY if outcome is Progress.SOLVED else outcome)


def merge(guest: Player, owner: Player) -> None:
    """Give the owner the better of the two results in each puzzle. The caller has locked both."""
    for puzzle, outcome in results_of(guest).items():
        _improve(owner, puzzle, outcome, outcome)
    for shown in guest.shown_solutions.filter(day=timezone.localdate()):
        note_shown(owner, shown.address)


def _improve(player: Player, puzzle: int, outcome: Progress, if_new: Progress) -> None:
    player.puzzles.get_or_create(puzzle=puzzle, defaults={"outcome": if_new})
    player.puzzles.filter(puzzle=puzzle, outcome__lt=outcome).update(outcome=outcome)


def exported(player: Player) -> list[dict[str, Any]]:
    return [
        {"id": puzzle, "outcome": outcome.name.lower()}
        for puzzle, outcome in results_of(player).items()
    ]


class Series(NamedTuple):
    """A series is all the puzzles of one kind and difficulty."""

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
    """Pick an unsolved puzzle from the series, or if it has none, from the kind that is next.

    Puzzles whose solution has been shown come last.
    """
    unsolved = [
        each
        for each in shipped_puzzles().values()
        if each != after and not is_solved(each, results)
    ]
    in_series = [each for each in unsolved if (each.kind, each.difficulty) == series]
    kinds, reached = list(Kind), _difficulty_reached(results)
    first = kinds.index(after.kind) + 1 if after else 0

    def order(puzzle: Puzzle) -> tuple[int, ...]:
        was_shown = results.get(puzzle.id) is Progress.SHOWN
        return (
            was_shown,
            (kinds.index(puzzle.kind) - first) % len(kinds),
            (puzzle.difficulty - reached[puzzle.kind]) % len(Difficulty),
            was_shown and after is not None and puzzle.id < after.id,  # else two would alternate
        )

    return min(in_series or unsolved, key=order, default=None)


def _difficulty_reached(results: Results) -> dict[Kind, int]:
    """Return the difficulty that a player has reached in each kind."""
    first_tries = Counter(
        each.kind
        for each in shipped_puzzles().values()
        if results.get(each.id) is Progress.FIRST_TRY
    )
    return {
        kind: min(Difficulty.EASY + first_tries[kind] // STEP_UP, Difficulty.HARD) for kind in Kind
    }


def task_of(puzzle: Puzzle) -> Task:
    if puzzle.kind is Kind.BONUS:
        return _BonusTask(puzzle)
    return _EndgameTask(puzzle) if puzzle.kind is Kind.ENDGAME else _BestMoveTask(puzzle)


class _PuzzleTask(Task):
    def __init__(self, puzzle: Puzzle) -> None:
        self._round = puzzle.replay()
        self._costs = {placement(move): cost for move, cost in puzzle.costs.items()}
        self.view = self._round.view()
        self.viewer = Viewer(self.view.seat, (COMPUTERS[0],) * 2)

    def is_right(self, move: Placement) -> bool:
        return not self._costs[move]


class _BonusTask(_PuzzleTask):
    question = coaching.FIND_THE_BONUS
    unaided = True

    def why_right(self, move: Placement) -> str:
        return coaching.bonus_won(self.view, move)

    def why_wrong(self, move: Placement) -> str:
        return coaching.too_few_points(self.view, move)


class _EndgameTask(_PuzzleTask):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.question = coaching.find_the_ending(self.view)

    def why_right(self, move: Placement) -> str:
        return coaching.best_ending(*self._ending(move))

    def why_wrong(self, move: Placement) -> str:
        return coaching.worse_ending(*self._ending(move), self._costs[move])

    def continuation(self, move: Placement) -> list[str]:
        return coaching.rest_of_round(*self._ending(move))

    def _ending(self, move: Placement) -> tuple[Round, int, Viewer]:
        return _played_out(self._round, move), len(self.view.events), self.viewer


class _BestMoveTask(_PuzzleTask):
    question = coaching.FIND_THE_BEST
    rival: Placement

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.rival = placement(str(mellem.choose(self.view, "")))  # the obvious move

    def why_right(self, move: Placement) -> str:
        why = why_better(self.view, move, self.rival, self.viewer)
        return coaching.judged_best(move, self.rival, why, self._costs[self.rival])

    def why_wrong(self, move: Placement) -> str:
        return coaching.judged_worse(self._costs[move])


def final_margins(position: Position) -> dict[Placement, int]:
    """Map each placement to its player's lead at the round's end, if both then play perfectly."""
    seat = position.turn
    return {
        placement: _margin(position_after(position, placement), seat, -_INFINITY, _INFINITY)
        for placement in position.table.placements(position.hands[seat])
    }


def _played_out(current: Round, first: Placement) -> Round:
    """Return a copy of the round, finished by this placement and perfect play from both."""
    ending = current.copy()
    ending.play(first)
    while not ending.end:
        margins = final_margins(ending.position)
        move: Move = max(margins, key=margins.__getitem__) if margins else PASS
        ending.play(move)
    return ending


def _margin(position: Position, seat: int, alpha: int, beta: int) -> int:
    """Find the seat's final lead by alpha-beta search. This may change the position."""
    if position.end:
        return position.scores[seat] - position.scores[1 - seat]
    placements = position.table.placements(position.hands[position.turn])
    if not placements:
        position.pass_turn()
        return _margin(position, seat, alpha, beta)
    is_own_turn = position.turn == seat
    for move in placements:
        result = _margin(position_after(position, move), seat, alpha, beta)
        if is_own_turn:
            alpha = max(alpha, result)
        else:
            beta = min(beta, result)
        if alpha >= beta:
            break
    return alpha if is_own_turn else beta
