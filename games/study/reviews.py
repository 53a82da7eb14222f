"""A finished round's review: judged a few choices at a time, and stored as it goes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.bots import judging
from games.display.staging import placement
from games.engine import Placement, Round
from games.models import Seat, SeatRound
from games.tables.sitting import viewer_at
from games.words.reasons import why_better
from games.words.terms import tile_name
from games.words.viewer import Viewer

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


def _nameless(seat: Seat) -> Viewer:
    """For sentences that are stored: a person's name must be able to go with them."""
    viewer = viewer_at(seat)
    if not seat.game.is_family:
        return viewer
    return viewer._replace(names=("den næste spiller",) * len(viewer.names))


@dataclass
class Review:
    stored: SeatRound

    @cached_property
    def finished(self) -> Round:
        return self.stored.round.replay()

    @cached_property
    def decisions(self) -> list[judging.Decision]:
        return judging.decisions(self.finished, self.stored.seat.index)

    @property
    def is_ready(self) -> bool:
        return self.stored.judged >= len(self.decisions)

    def advance(self, count: int) -> None:
        """Judge up to `count` more choices. Of two tabs that do the same ones, one is saved."""
        start, viewer = self.stored.judged, _nameless(self.stored.seat)
        pending = self.decisions[start : start + count]
        found = [
            {
                "move_index": mistake.move_index,
                "better": str(mistake.better),
                "cost": mistake.cost,
                "why": why_better(decision.view, mistake.better, decision.played, viewer),
            }
            for decision in pending
            if (mistake := judging.judge(decision))
        ]
        SeatRound.objects.filter(pk=self.stored.pk, judged=start).update(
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
