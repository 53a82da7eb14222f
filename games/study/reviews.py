"""A finished round's review: graded a few choices at a time, and stored as it goes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from games.bots import judging
from games.engine import Round, SeatView
from games.models import DamagedGame, Player, SeatRound
from games.people import limits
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
    def is_dated(self) -> bool:
        """Graded by an earlier judge. It stands until the player asks for new grades."""
        return bool(self.stored.graded) and self.stored.evaluation != judging.VERSION

    def view_before(self, move_index: int) -> SeatView:
        return self.finished.after(move_index).view(self.stored.seat.index)

    def advance(self, count: int, searches: Searches) -> int:
        """Grade up to `count` more choices, and say how many. Of two that do so, one is saved."""
        stored = self.stored
        kept = [] if self.is_dated else self.grades
        pending = self.decisions[len(kept) : len(kept) + count]
        grades = kept + [Grade.of(each, searches.run(judging.judge, each.view)) for each in pending]
        is_whole = len(grades) == len(self.decisions)
        as_read = SeatRound.objects.filter(graded=stored.graded, evaluation=stored.evaluation)
        as_read.filter(pk=stored.pk).update(
            graded=len(grades),
            grades=[grade.as_json() for grade in grades],
            evaluation=judging.VERSION,
            accuracy=accuracy(grades) if is_whole else None,
        )
        stored.refresh_from_db(fields=["graded", "grades", "evaluation", "accuracy"])
        return len(pending)


def _real_rounds(player: Player) -> QuerySet[SeatRound]:
    """A practice round begins with a real round's moves, and so with its mistakes."""
    return SeatRound.objects.filter(seat__in=player.own_seats(), seat__game__retried=None)


def queue_the_latest(player: Player) -> None:
    """For one who has begun to use reviews. Their later rounds are queued as they end."""
    latest = list(_real_rounds(player).order_by("-pk").values_list("pk", flat=True)[:LATEST_ROUNDS])
    SeatRound.objects.filter(pk__in=latest, evaluation="").update(is_queued=True)


def queued() -> Iterable[int]:
    return SeatRound.objects.filter(is_queued=True).order_by("-pk").values_list("pk", flat=True)


def grade_queued(pk: int, searches: Searches) -> None:
    """There is no address to charge, so the person has the limit that an address has."""
    row = SeatRound.objects.filter(pk=pk, is_queued=True)
    try:
        with suppress(DamagedGame):
            for review in map(Review, row.select_related("seat", "round")):
                if not review.is_ready:
                    count = len(review.decisions)
                    limits.SEARCHES.charge_to(f"player {review.stored.seat.player_id}", count)
                    review.advance(count, searches)
    except limits.TooMany:
        return  # it stays queued, for a later try
    row.update(is_queued=False)


def latest_mistakes(player: Player) -> list[tuple[SeatRound, Grade]]:
    """From the player's latest reviews, the newest round first."""
    reviewed = _real_rounds(player).filter(graded__gt=0)
    latest = reviewed.select_related("seat", "round").order_by("-pk")[:LATEST_ROUNDS]
    return [
        (stored, grade)
        for stored in latest
        for grade in Review(stored).grades
        if grade.is_mistake and grade.can_be_retried
    ]
