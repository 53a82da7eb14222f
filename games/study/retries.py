"""A choice from a review, tried again. Mistakes come back as puzzles until they are put right."""

from typing import Any

from games.engine import Placement
from games.models import Correction, Player, SeatRound
from games.tables.sitting import viewer_at
from games.words import tasks
from games.words.reasons import why_better

from .exercises import Task
from .grades import Grade
from .reviews import Review, latest_mistakes
from .weaknesses import kind_of


class Retry(Task):
    """Judged by the stored grade, so it costs no search."""

    question = tasks.FIND_A_BETTER

    def __init__(self, stored: SeatRound, grade: Grade) -> None:
        self.stored, self.grade = stored, grade
        self.view = Review(stored).view_before(grade.move_index)
        self.viewer = viewer_at(stored.seat)

    @property
    def solution(self) -> Placement:
        return self.grade.best

    def is_right(self, move: Placement) -> bool:
        return self.grade.is_sound(move)

    def why_right(self, move: Placement) -> str:
        grade = self.grade
        if move != grade.best:
            return tasks.nearly_as_good(grade.best)
        why = why_better(self.view, move, grade.played, self.viewer, grade.reason)
        return tasks.experts_choice(why)

    def why_wrong(self, move: Placement) -> str:
        return tasks.still_costly(self.grade.costs[move], is_the_same=move == self.grade.played)

    def mark_corrected(self) -> None:
        Correction.objects.get_or_create(review=self.stored, move_index=self.grade.move_index)


def retry_of(stored: SeatRound, move_index: int) -> Retry | None:
    """None unless that move is graded, and was a fault."""
    for grade in Review(stored).grades:
        if grade.move_index == move_index and grade.can_be_retried:
            return Retry(stored, grade)
    return None


def uncorrected(player: Player, kind: str = "") -> list[tuple[SeatRound, int]]:
    """Each one's review and move, the newest round first. All, or those of one weakness."""
    wanted = (each for each in latest_mistakes(player) if kind in ("", kind_of(each[1])))
    return not_yet_corrected([(stored, grade.move_index) for stored, grade in wanted])


def not_yet_corrected(mistakes: list[tuple[SeatRound, int]]) -> list[tuple[SeatRound, int]]:
    corrections = Correction.objects.filter(review__in={stored for stored, _ in mistakes})
    done = set(corrections.values_list("review", "move_index"))
    return [(stored, index) for stored, index in mistakes if (stored.pk, index) not in done]


def exported(player: Player) -> list[dict[str, Any]]:
    own = Correction.objects.filter(review__seat__player=player).order_by("pk")
    return [
        {
            "game_started_at": each.review.seat.game.started_at,
            "round": each.review.round.number,
            "move": each.move_index + 1,
        }
        for each in own.select_related("review__seat__game", "review__round")
    ]
