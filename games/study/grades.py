"""One judged choice, and what a round of them adds up to."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import Any, NamedTuple, Self

from games.bots.judging import Decision
from games.bots.merits import Merit, Reason, reason_for
from games.display.examples import placement
from games.engine import Placement
from games.engine.scoring import Bonus

# In points.
INACCURATE_FROM = 3
MISTAKE_FROM = 8
HALF_ACCURATE = 4  # the cost at which a choice counts half


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURATE = "inaccurate"
    MISTAKE = "mistake"

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.INACCURATE, Verdict.MISTAKE)


class Grade(NamedTuple):
    move_index: int
    played: Placement
    costs: dict[Placement, int]  # every placement's, the best first
    reason: Reason  # why the best beats `rival`

    @classmethod
    def of(cls, decision: Decision, costs: dict[Placement, int]) -> Self:
        grade = cls(decision.move_index, decision.played, costs, Reason(Merit.NONE))
        return grade._replace(reason=reason_for(decision.view, grade.best, grade.rival))

    @property
    def best(self) -> Placement:
        return next(iter(self.costs))

    @property
    def rival(self) -> Placement:
        """What was played, or where that was the best, the runner-up."""
        return self.played if self.played != self.best else list(self.costs)[1]

    @property
    def cost(self) -> int:
        return self.costs[self.played]

    @property
    def verdict(self) -> Verdict:
        return self.verdict_on(self.played)

    @property
    def is_mistake(self) -> bool:
        return self.verdict is Verdict.MISTAKE

    def verdict_on(self, move: Placement) -> Verdict:
        if move == self.best:
            return Verdict.BEST
        if self.costs[move] < INACCURATE_FROM:
            return Verdict.GOOD
        return Verdict.INACCURATE if self.costs[move] < MISTAKE_FROM else Verdict.MISTAKE

    def as_json(self) -> dict[str, Any]:
        return {
            "move_index": self.move_index,
            "played": str(self.played),
            "costs": [[str(move), cost] for move, cost in self.costs.items()],
            "reason": self.reason,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        merit, bonus, amount = stored["reason"]
        return cls(
            stored["move_index"],
            placement(stored["played"]),
            {placement(move): cost for move, cost in stored["costs"]},
            Reason(Merit(merit), Bonus(*bonus), amount),
        )


def accuracy(costs: Sequence[int]) -> int | None:
    """From 0 to 100. A choice counts in full if it cost nothing, and less the more it cost."""
    if not costs:
        return None
    return round(100 * fmean(0.5 ** (cost / HALF_ACCURATE) for cost in costs))
