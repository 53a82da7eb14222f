"""A finished round's review: judged a few choices at a time, and stored as it goes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .bots import judging
from .display.staging import placement
from .display.words import tile_name
from .engine import Placement, Round
from .models import FinishedRound
from .reasons import why_better

SHOWN = 3


class Lesson(NamedTuple):
    move_index: int
    played: Placement
    better: Placement
    cost: int
    why: str

    @property
    def explanation(self) -> str:
        played, better = tile_name(self.played.tile), tile_name(self.better.tile)
        instead = "den et andet sted" if played == better else better
        why = (
            self.why if self.why.startswith("Det ") else f"Det {self.why[0].lower()}{self.why[1:]}"
        )
        return f"Du lagde {played}, men kunne have lagt {instead}. {why}"


@dataclass
class Review:
    stored: FinishedRound

    @cached_property
    def finished(self) -> Round:
        return self.stored.replay()

    @cached_property
    def decisions(self) -> list[judging.Decision]:
        return judging.decisions(self.finished, self.stored.game.seat)

    @property
    def is_ready(self) -> bool:
        return self.stored.judged >= len(self.decisions)

    def advance(self, count: int) -> None:
        """Judge up to `count` more choices. Of two tabs that do the same ones, one is saved."""
        start = self.stored.judged
        pending = self.decisions[start : start + count]
        found = [
            {
                "move_index": mistake.move_index,
                "better": str(mistake.better),
                "cost": mistake.cost,
                "why": why_better(decision.view, mistake.better, decision.played),
            }
            for decision in pending
            if (mistake := judging.judge(decision))
        ]
        FinishedRound.objects.filter(pk=self.stored.pk, judged=start).update(
            judged=start + len(pending), mistakes=self.stored.mistakes + found
        )
        self.stored.refresh_from_db(fields=["judged", "mistakes"])

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The dearest mistakes, the worst first."""
        played = {decision.move_index: decision.played for decision in self.decisions}
        lessons = [
            Lesson(
                **{**found, "better": placement(found["better"])},
                played=played[found["move_index"]],
            )
            for found in self.stored.mistakes
        ]
        return sorted(lessons, key=lambda lesson: -lesson.cost)[:SHOWN]
