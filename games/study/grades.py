"""One judged choice, and what a round of them adds up to."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.bots.judging import Decision, Judgement
from games.bots.merits import Merit, Reason
from games.display.examples import placement
from games.engine import Placement
from games.engine.scoring import Bonus

# In points.
INACCURATE_FROM = 3
MISTAKE_FROM = 8
FEWEST_TO_RATE = 3  # choices with something at stake


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    UNCLEAR = "unclear"  # it seems to cost, but no reason can be given
    INACCURATE = "inaccurate"
    MISTAKE = "mistake"

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.INACCURATE, Verdict.MISTAKE)


class Grade(NamedTuple):
    move_index: int
    played: Placement
    costs: dict[Placement, int]  # the best first
    reason: Reason  # why the best beats `rival`
    # An early judge gave its reason in words, and the cost of the played move alone.
    sentence: str = ""

    @classmethod
    def of(cls, decision: Decision, judgement: Judgement) -> Self:
        grade = cls(decision.move_index, decision.played, judgement.costs, Reason(Merit.NONE))
        return grade._replace(reason=judgement.reason_against(grade.rival))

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
    def stake(self) -> int:
        return max(self.costs.values())

    @property
    def can_be_retried(self) -> bool:
        return self.verdict.is_fault and not self.sentence

    @property
    def verdict(self) -> Verdict:
        if self.played == self.best:
            return Verdict.BEST
        if self.is_sound(self.played):
            return Verdict.GOOD
        if not self.is_explained:
            return Verdict.UNCLEAR
        return Verdict.INACCURATE if self.cost < MISTAKE_FROM else Verdict.MISTAKE

    @property
    def is_explained(self) -> bool:
        return self.reason.merit is not Merit.NONE or bool(self.sentence)

    @property
    def is_mistake(self) -> bool:
        return self.verdict is Verdict.MISTAKE

    def is_sound(self, move: Placement) -> bool:
        return self.costs[move] < INACCURATE_FROM

    def as_json(self) -> dict[str, Any]:
        return {
            "move_index": self.move_index,
            "played": str(self.played),
            "costs": [[str(move), cost] for move, cost in self.costs.items()],
            "reason": {**self.reason._asdict(), "shown": list(map(str, self.reason.shown))},
            "sentence": self.sentence,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        reason = stored["reason"]
        shown = tuple(map(placement, reason["shown"]))
        return cls(
            stored["move_index"],
            placement(stored["played"]),
            {placement(move): cost for move, cost in stored["costs"]},
            Reason(Merit(reason["merit"]), Bonus(*reason["bonus"]), reason["amount"], shown),
            stored["sentence"],
        )


def accuracy(grades: Sequence[Grade]) -> int | None:
    """The percentage of the points at stake that the choices kept. None if luck would decide."""
    if sum(each.stake >= INACCURATE_FROM for each in grades) < FEWEST_TO_RATE:
        return None
    return round(100 * (1 - sum(each.cost for each in grades) / sum(each.stake for each in grades)))
