"""A finished round's review: graded a few choices at a time, and stored as it goes."""

from dataclasses import dataclass
from functools import cached_property

from games.bots import judging
from games.bots.evaluation import CURRENT
from games.engine import Round, SeatView
from games.models import Player, SeatRound
from games.people.searches import Searches

from .grades import Grade, accuracy

LATEST_ROUNDS = 20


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
    def grades(self) -> list[Grade]:
        return [Grade.from_json(each) for each in self.stored.grades]

    @property
    def is_ready(self) -> bool:
        return self.stored.graded >= len(self.decisions)

    @property
    def is_from_release_1(self) -> bool:
        """Then it holds sentences about the mistakes alone, until the player asks for grades."""
        return not self.stored.graded and 0 < len(self.decisions) <= self.stored.judged

    def view_before(self, move_index: int) -> SeatView:
        return self.finished.after(move_index).view(self.stored.seat.index)

    def advance(self, count: int, searches: Searches) -> None:
        """Grade up to `count` more choices. Of two tabs that do the same ones, one is saved."""
        stored = self.stored
        kept = self.grades if stored.evaluation == CURRENT.version else []
        pending = self.decisions[len(kept) : len(kept) + count]
        grades = kept + [Grade.of(each, searches.run(judging.costs, each)) for each in pending]
        is_whole = len(grades) == len(self.decisions)
        SeatRound.objects.filter(pk=stored.pk, graded=stored.graded).update(
            graded=len(grades),
            grades=[grade.as_json() for grade in grades],
            evaluation=CURRENT.version,
            accuracy=accuracy([grade.cost for grade in grades]) if is_whole else None,
        )
        stored.refresh_from_db(fields=["graded", "grades", "evaluation", "accuracy"])


def latest_mistakes(player: Player) -> list[tuple[SeatRound, Grade]]:
    """From the player's latest reviews, the newest round first."""
    reviewed = SeatRound.objects.filter(seat__player=player, accuracy__isnull=False)
    latest = reviewed.select_related("seat", "round").order_by("-pk")[:LATEST_ROUNDS]
    return [
        (stored, grade) for stored in latest for grade in Review(stored).grades if grade.is_mistake
    ]
