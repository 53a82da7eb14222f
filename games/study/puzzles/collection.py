"""The set of puzzles, and the file that holds it: one JSON object a line, in the order of ids."""

import json
from enum import IntEnum, StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from games.engine import Deal, Round, parse_move
from games.engine.records import Record, build_record

SHIPPED = Path(__file__).with_name("collection.jsonl")


class Kind(StrEnum):
    BONUS = "bonus"
    ENDGAME = "endgame"
    BEST = "best"


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Puzzle(NamedTuple):
    """A standard round for two, stopped where the seat in turn has something to find."""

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
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED)}
