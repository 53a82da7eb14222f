"""A review as the player reads it: a lesson for each choice, and the round in sum."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots.judging import Decision
from games.bots.merits import Merit
from games.display import svg
from games.display.examples import placement
from games.engine import Placement, SeatView
from games.words import coaching
from games.words.descriptions import whereabouts
from games.words.reasons import why_better
from games.words.terms import tile_name
from games.words.viewer import Viewer

from .grades import INACCURATE_FROM, MISTAKE_FROM, Grade, Verdict
from .reviews import Review

MOST_FAULTS, MOST_PRAISE = 3, 2


class Candidate(NamedTuple):
    picture: SafeString
    name: str
    where: str
    points: int
    cost: int
    was_played: bool


class Lesson(NamedTuple):
    move_index: int
    played: Placement
    better: Placement | None  # what the table shows beside it
    verdict: Verdict
    cost: int
    heading: str
    explanation: str
    missed_a_bonus: bool = False
    stake: int = 0  # what the runner-up would have cost, where the best was found
    candidates: tuple[Candidate, ...] = ()

    @property
    def tile(self) -> str:
        return tile_name(self.played.tile)

    @property
    def is_fault(self) -> bool:
        return self.verdict.is_fault


class Summary(NamedTuple):
    accuracy: int | None
    luck: str
    faults: list[Lesson]
    praise: list[Lesson]


def lessons_of(review: Review, viewer: Viewer) -> list[Lesson]:
    if review.is_from_release_1:
        return _old_lessons(review)
    pairs = zip(review.decisions, review.grades, strict=True)
    return [_lesson(decision, grade, viewer) for decision, grade in pairs]


def summary(review: Review, lessons: list[Lesson]) -> Summary:
    """The dearest faults, and every bonus that was never taken."""
    by_cost = sorted(lessons, key=lambda each: -each.cost)
    dearest = [each for each in by_cost if each.is_fault][:MOST_FAULTS]
    faults = [each for each in by_cost if each in dearest or each.missed_a_bonus]
    found = [each for each in lessons if each.stake >= INACCURATE_FROM and each not in faults]
    scores = review.finished.scores
    margin = scores.pop(review.stored.seat.index) - max(scores)
    return Summary(
        review.stored.accuracy,
        coaching.luck_and_choices(margin, sum(each.cost for each in lessons)),
        faults,
        sorted(found, key=lambda each: -each.stake)[:MOST_PRAISE],
    )


def _missed(decision: Decision) -> list[Placement]:
    forgone = [each for each in decision.view.placements() if each.cell in decision.forgone]
    return sorted(forgone, key=decision.view.points, reverse=True)


def _lesson(decision: Decision, grade: Grade, viewer: Viewer) -> Lesson:
    view, played, missed = decision.view, grade.played, _missed(decision)
    why = why_better(view, grade.best, grade.rival, viewer, grade.reason)
    stake = grade.costs[grade.rival] if grade.verdict is Verdict.BEST else 0
    bonuses = {each: coaching.missed_bonus(view, each) for each in missed}
    better = None
    if grade.verdict.is_fault:
        better = grade.best
        heading = coaching.cost_heading(grade.cost, is_grave=grade.is_mistake)
        if grade.reason.merit is Merit.BONUS:
            bonuses.pop(better, None)  # the reason names it
        said = [coaching.fault(played, better, why), *bonuses.values()]
    elif stake >= INACCURATE_FROM:
        heading, said = "Godt set!", [coaching.praise(played, why), *bonuses.values()]
    else:
        heading = "Bedste træk." if grade.verdict is Verdict.BEST else "Fint træk."
        said = [*bonuses.values(), coaching.NO_WORSE] if missed else [coaching.sound_choice(played)]
    if missed and not better:
        better, heading = missed[0], coaching.MISSED
    return Lesson(
        grade.move_index,
        played,
        better,
        grade.verdict,
        grade.cost,
        heading,
        explanation=" ".join(said),
        missed_a_bonus=bool(missed),
        stake=stake,
        candidates=_candidates(view, grade),
    )


def _candidates(view: SeatView, grade: Grade) -> tuple[Candidate, ...]:
    return tuple(
        Candidate(
            SafeString(svg.loose_tile(move.tile)),
            tile_name(move.tile),
            whereabouts(view.table, move.cell),
            view.points(move),
            cost,
            move == grade.played,
        )
        for move, cost in grade.costs.items()
    )


def _old_lessons(review: Review) -> list[Lesson]:
    """Release 1 stored a sentence for each mistake, and could overlook a missed bonus."""
    stored = {each["move_index"]: each for each in review.stored.mistakes}
    lessons = []
    for decision in review.decisions:
        index, view, played, _ = decision
        missed = _missed(decision)
        if found := stored.get(index):
            better, cost = placement(found["better"]), found["cost"]
            heading = coaching.cost_heading(cost, is_grave=cost >= MISTAKE_FROM)
            said = [coaching.fault(played, better, found["why"])]
            said += [coaching.missed_bonus(view, each) for each in missed if each != better]
            facts = index, played, better, Verdict.MISTAKE, cost
        elif missed:
            heading, said = coaching.MISSED, [coaching.missed_bonus(view, each) for each in missed]
            facts = index, played, missed[0], Verdict.GOOD, 0
        else:
            continue
        lessons.append(Lesson(*facts, heading, " ".join(said), bool(missed)))
    return lessons
