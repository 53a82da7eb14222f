"""A review grades the choices in a finished round, and stores the grades a few at a time."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from games.bots import judging
from games.bots.judging import Decision, Judgement
from games.bots.reasons import Merit, Reason
from games.engine import Placement, Round, SeatView
from games.engine.scoring import Bonus, lead_of
from games.models import DamagedGame, Player, SeatRound
from games.people import limits
from games.people.searches import Searches
from games.tables.modes import counted_seats

from .exercises import placement

INACCURATE_FROM = 3  # points lost
MISTAKE_FROM = 8  # points lost
_FEWEST_TO_RATE = 3  # choices with something at stake
LATEST_ROUNDS = 20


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
    """A grade says how many points each possible placement would have lost in one choice."""

    move_index: int
    played: Placement
    costs: dict[Placement, int]  # the best first
    reason: Reason  # why the best beats `alternative`

    @classmethod
    def of(cls, decision: Decision, judgement: Judgement) -> Self:
        grade = cls(decision.move_index, decision.played, judgement.costs, Reason(Merit.NONE))
        return grade._replace(reason=judgement.reason_against(grade.alternative))

    @property
    def best(self) -> Placement:
        return next(iter(self.costs))

    @property
    def alternative(self) -> Placement:
        """Return the move to compare the best with: the played one, or else the runner-up."""
        return self.played if self.played != self.best else list(self.costs)[1]

    @property
    def cost(self) -> int:
        return self.costs[self.played]

    @property
    def stake(self) -> int:
        return max(self.costs.values())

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
        return self.reason.merit is not Merit.NONE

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
        )


def accuracy(grades: Sequence[Grade]) -> int | None:
    """Return the percentage of the points at stake that were kept, or None for too few choices."""
    if sum(each.stake >= INACCURATE_FROM for each in grades) < _FEWEST_TO_RATE:
        return None
    return round(100 * (1 - sum(each.cost for each in grades) / sum(each.stake for each in grades)))


@dataclass
class Review:
    """A review reads and extends the grades of one seat in one finished round."""

    stored: SeatRound

    @cached_property
    def finished(self) -> Round:
        return self.stored.round.replay()

    @cached_property
    def decisions(self) -> list[Decision]:
        return judging.decisions(self.finished, self.stored.seat.index)

    @property
    def grades(self) -> list[Grade]:
        return [Grade.from_json(each) for each in self.stored.grades]

    @property
    def is_ready(self) -> bool:
        return self.stored.graded >= len(self.decisions)

    @property
    def is_outdated(self) -> bool:
        """Tell whether an earlier judge made the grades. They stand until the player asks again."""
        return bool(self.stored.graded) and self.stored.evaluation != judging.VERSION

    def view_before(self, move_index: int) -> SeatView:
        return self.finished.after(move_index).view(self.stored.seat.index)

    def advance(self, count: int, searches: Searches) -> int:
        """Grade up to `count` more choices and return how many. Of two at once, one is saved."""
        stored = self.stored
        kept = [] if self.is_outdated else self.grades
        pending = self.decisions[len(kept) : len(kept) + count]
        grades = kept + [Grade.of(each, searches.run(judging.judge, each.view)) for each in pending]
        is_complete = len(grades) == len(self.decisions)
        unchanged = SeatRound.objects.filter(graded=stored.graded, evaluation=stored.evaluation)
        unchanged.filter(pk=stored.pk).update(
            graded=len(grades),
            grades=[grade.as_json() for grade in grades],
            evaluation=judging.VERSION,
            accuracy=accuracy(grades) if is_complete else None,
        )
        stored.refresh_from_db(fields=["graded", "grades", "evaluation", "accuracy"])
        return len(pending)


def leads_of(finished: Round, seat: int, *, in_the_match: bool = False) -> list[int]:
    """List the seat's lead over the best of the others, at the start and after each move."""
    replayed = finished.after(0)

    def lead() -> int:
        return lead_of(replayed.totals if in_the_match else replayed.scores, seat)

    leads = [lead()]
    for move in finished.moves:
        replayed.play(move)
        leads.append(lead())
    return leads


def _real_rounds(player: Player) -> QuerySet[SeatRound]:
    """Return the player's rounds except practice, which repeats a real round's mistakes."""
    return SeatRound.objects.filter(seat__in=counted_seats(player))


def queue_the_latest(player: Player) -> None:
    """Queue the latest rounds of a player who uses reviews. Later ones are queued as they end."""
    latest = list(_real_rounds(player).order_by("-pk").values_list("pk", flat=True)[:LATEST_ROUNDS])
    SeatRound.objects.filter(pk__in=latest, evaluation="").update(is_queued=True)


def queued() -> Iterable[int]:
    """List the newest reviews that wait. An upgrade can queue too many to fetch for each one."""
    waiting = SeatRound.objects.filter(is_queued=True).order_by("-pk")
    return waiting.values_list("pk", flat=True)[:1000]


def grade_queued(pk: int, searches: Searches) -> None:
    """Grade a queued round. It has no address to charge, so the search limit is the player's."""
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


class Weakness(NamedTuple):
    """A weakness is a kind of mistake: the better move had one of these merits."""

    label: str
    merits: frozenset[Merit]


def _weakness(label: str, merits: str) -> Weakness:
    return Weakness(label, frozenset(map(Merit, merits.split())))


WEAKNESSES = {
    "overset": _weakness("Få øje på bonussen", "bonus later_bonus"),
    "oplaeg": _weakness("Læg op til din egen bonus", "sets_up keeps_bonus plans invites"),
    "fare": _weakness("Forær ikke en bonus væk", "opens_nothing blocks less_danger"),
    "modspil": _weakness(
        "Gør det sværere for den næste", "shuts_out fewer_replies stays_tight holds_back"
    ),
    "haand": _weakness(
        "Gør plads til resten af din hånd",
        "goes_out keeps_a_fit more_to_play longer_run reserves can_wait awkward_tile "
        "more_ways_in more_edges out_first",
    ),
    "point": _weakness("Få alle pointene med", "more_points lighter_hand"),
}


def weakness_of(mistake: Grade) -> str:
    return next(kind for kind, each in WEAKNESSES.items() if mistake.reason.merit in each.merits)


def latest_mistakes(player: Player) -> list[tuple[SeatRound, Grade]]:
    """List the mistakes in the player's latest reviews, the newest round first."""
    reviewed = _real_rounds(player).filter(graded__gt=0)
    latest = reviewed.select_related("seat", "round").order_by("-pk")[:LATEST_ROUNDS]
    return [
        (stored, grade) for stored in latest for grade in Review(stored).grades if grade.is_mistake
    ]
