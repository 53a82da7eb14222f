"""A match in review: its rounds side by side, and the choices that mattered most."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import charts
from games.words import coaching
from games.words.terms import signed
from games.words.viewer import Viewer

from .grades import accuracy
from .lessons import Lesson, dearest, finest, lessons_of
from .reviews import Review
from .stepper import leads_of

CHOICES_SHOWN = 3
MOST_MARKS = 10  # rounds that are numbered on the chart


class RoundLine(NamedTuple):
    number: int
    margin: int
    accuracy: int | None


class MatchReview(NamedTuple):
    accuracy: int | None
    luck: str
    chart: SafeString
    rounds: list[RoundLine]
    faults: list[Lesson]
    praise: list[Lesson]  # as many as the faults leave room for


def match_review(reviews: Sequence[Review], viewer: Viewer) -> MatchReview:
    lessons = [lesson for each in reviews for lesson in lessons_of(each, viewer)]
    faults = dearest(lessons)[:CHOICES_SHOWN]
    praise = finest(lessons)[: CHOICES_SHOWN - len(faults)]
    leads: list[int] = []
    starts, rounds = {}, []
    for each in reviews:
        seat, number, scores = (
            each.stored.seat.index,
            each.stored.round.number,
            each.finished.scores,
        )
        starts[number] = len(leads)
        leads += leads_of(each.finished, seat, in_the_match=True)
        rounds.append(RoundLine(number, scores.pop(seat) - max(scores), each.stored.accuracy))
    return MatchReview(
        accuracy([each.grade for each in lessons]),
        coaching.luck_and_choices(leads[-1], sum(each.cost for each in lessons)),
        _chart(leads, starts, faults + praise),
        rounds,
        faults,
        praise,
    )


def _chart(leads: list[int], starts: dict[int, int], shown: list[Lesson]) -> SafeString:
    label = (
        f"Forspringet gennem kampen: mindst {signed(min(leads))}, "
        f"højst {signed(max(leads))} og til sidst {signed(leads[-1])} point."
    )
    numbered = list(starts.items())[:: ceil(len(starts) / MOST_MARKS)]
    marks = {start: str(number) for number, start in numbered}
    flagged = [starts[each.round_number] + each.move_index for each in shown]
    return SafeString(charts.lead_line(leads, marks, flagged, label))
