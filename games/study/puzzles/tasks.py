"""Each kind of puzzle as a task to solve."""

from games.bots import mellem
from games.display.examples import placement
from games.engine import Placement, Round
from games.study.exercises import Task
from games.words import tasks
from games.words.reasons import why_better
from games.words.viewer import COMPUTERS, Viewer

from .collection import Kind, Puzzle
from .perfect_play import played_out


class _PuzzleTask(Task):
    def __init__(self, puzzle: Puzzle) -> None:
        self._round = puzzle.replay()
        self._costs = {placement(move): cost for move, cost in puzzle.costs.items()}
        self.view = self._round.view()
        self.viewer = Viewer(self.view.seat, (COMPUTERS[0],) * 2)

    def is_right(self, move: Placement) -> bool:
        return not self._costs[move]


class _Bonus(_PuzzleTask):
    question = tasks.FIND_THE_BONUS
    unaided = True

    def why_right(self, move: Placement) -> str:
        return tasks.bonus_won(self.view, move)

    def why_wrong(self, move: Placement) -> str:
        return tasks.too_few_points(self.view, move)


class _Endgame(_PuzzleTask):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self.question = tasks.find_the_ending(self.view)

    def why_right(self, move: Placement) -> str:
        gain = min(filter(None, self._costs.values()))
        return tasks.best_ending(*self._ending(move), gain)

    def why_wrong(self, move: Placement) -> str:
        return tasks.worse_ending(*self._ending(move), self._costs[move])

    def sequel(self, move: Placement) -> list[str]:
        return tasks.rest_of_round(*self._ending(move))

    def _ending(self, move: Placement) -> tuple[Round, int, Viewer]:
        return played_out(self._round, move), len(self.view.events), self.viewer


class _Best(_PuzzleTask):
    question = tasks.FIND_THE_BEST

    def why_right(self, move: Placement) -> str:
        obvious = placement(str(mellem.choose(self.view, "")))
        why = why_better(self.view, move, obvious, self.viewer)
        return tasks.judged_best(why, self._costs[obvious])

    def why_wrong(self, move: Placement) -> str:
        return tasks.judged_worse(self._costs[move])


def task_of(puzzle: Puzzle) -> Task:
    if puzzle.kind is Kind.BONUS:
        return _Bonus(puzzle)
    return _Endgame(puzzle) if puzzle.kind is Kind.ENDGAME else _Best(puzzle)
