"""A review is read as a lesson for each choice, and a summary of the round or the match."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots.judging import Decision
from games.display import board, charts, svg
from games.display.hand import hand_picture
from games.engine import Placement
from games.words import coaching
from games.words.coaching import why_better
from games.words.descriptions import table_name, whereabouts
from games.words.names import Viewer
from games.words.terms import signed, tile_name

from .reviews import INACCURATE_FROM, Grade, Review, Verdict, accuracy, leads_of

MOST_FAULTS, MOST_PRAISE = 3, 2
CHOICES_SHOWN = 3
MOST_MARKS = 10  # rounds that are numbered on the chart


class Candidate(NamedTuple):
    picture: SafeString
    name: str
    where: str
    points: int
    cost: int
    was_played: bool


class CloseUp(NamedTuple):
    caption: str
    picture: SafeString
    has_sequel: bool


class Lesson:
    """One that asks keeps its `explanation` and close-ups back until the player wants them."""

    def __init__(self, number: int, decision: Decision, grade: Grade, viewer: Viewer) -> None:
        self.round_number, self.grade, self.viewer = number, grade, viewer
        self.move_index, self.view, self.played, self.missed = decision
        self.verdict, self.cost = grade.verdict, grade.cost
        self.is_fault = self.verdict.is_fault
        self.asks = self.is_fault or bool(self.missed)
        # What the runner-up would have cost, where the best was found and it can be told why.
        is_found = self.verdict is Verdict.BEST and grade.is_explained and not self.asks
        self.gain = grade.costs[grade.rival] if is_found else 0
        self.is_praised = self.gain >= INACCURATE_FROM

    @property
    def tile(self) -> str:
        return tile_name(self.played.tile)

    @property
    def heading(self) -> str:
        if self.is_fault:
            return coaching.cost_heading(self.cost, is_grave=self.grade.is_mistake)
        if self.missed:
            return coaching.MISSED
        if self.verdict is Verdict.BEST:
            return "Godt set!" if self.is_praised else "Bedste træk."
        return coaching.UNCLEAR if self.verdict is Verdict.UNCLEAR else "Fint træk."

    @property
    def opening(self) -> str:
        """What is said at once."""
        if self.asks:
            return coaching.question(self.played, is_fault=self.is_fault)
        return self.explanation

    @property
    def explanation(self) -> str:
        if self.is_fault:
            return coaching.fault(self.played, self.grade.best, self._why("dit træk"))
        if self.missed:
            return coaching.missed_bonus(self.view, self.missed)
        if self.is_praised:
            return coaching.praise(self.played, self._why("det næstbedste"))
        if self.verdict is Verdict.UNCLEAR:
            return coaching.unclear(self.played, self.grade.best)
        return coaching.sound_choice(self.played)

    def _why(self, other: str) -> str:
        grade = self.grade
        return why_better(self.view, grade.best, grade.rival, self.viewer, grade.reason, other)

    def table(self) -> SafeString:
        table = self.view.table
        label = f"{table_name(table)}. Du lagde {self._spelled(self.played)}."
        return SafeString(board.whole_table(table, self.played, label))

    def hand(self) -> SafeString:
        return SafeString(hand_picture(self.view.hand))

    def close_ups(self) -> list[CloseUp]:
        """The better move, and the played one too if the reason lies in what that lets in."""
        best, reason = self.grade.best, self.grade.reason
        if self.missed and not self.is_fault:
            return [self._close_up("Bonussen", self.missed)]
        if reason.shown and reason.shows_the_rival:
            played = self._close_up("Dit træk", self.played, reason.shown)
            return [self._close_up("Det bedre træk", best), played]
        return [self._close_up("Det bedre træk", best, reason.shown)]

    def _close_up(self, caption: str, move: Placement, sequel: Sequence[Placement] = ()) -> CloseUp:
        picture = board.close_up(
            self.view.table, move, sequel, self._spelled(move), is_better=move != self.played
        )
        return CloseUp(caption, SafeString(picture), bool(sequel))

    def _spelled(self, move: Placement) -> str:
        return f"{tile_name(move.tile)} {whereabouts(self.view.table, move.cell)}"

    def candidates(self) -> list[Candidate]:
        return [
            Candidate(
                SafeString(svg.loose_tile(move.tile)),
                tile_name(move.tile),
                whereabouts(self.view.table, move.cell),
                self.view.points(move),
                cost,
                move == self.played,
            )
            for move, cost in self.grade.costs.items()
        ]


class Summary(NamedTuple):
    accuracy: int | None
    luck: str
    faults: list[Lesson]
    missed: list[Lesson]  # known only by hindsight, so they are told without a cost
    praise: list[Lesson]


def lessons_of(review: Review, viewer: Viewer) -> list[Lesson]:
    decisions = {each.move_index: each for each in review.decisions}
    number = review.stored.round.number
    return [Lesson(number, decisions[each.move_index], each, viewer) for each in review.grades]


def costliest(lessons: Sequence[Lesson]) -> list[Lesson]:
    return sorted((each for each in lessons if each.is_fault), key=lambda each: -each.cost)


def best_found(lessons: Sequence[Lesson]) -> list[Lesson]:
    return sorted((each for each in lessons if each.is_praised), key=lambda each: -each.gain)


def summary(review: Review, lessons: list[Lesson]) -> Summary:
    """The dearest faults, every bonus that was never taken, and the best finds."""
    faults = costliest(lessons)
    scores = review.finished.scores
    margin = scores.pop(review.stored.seat.index) - max(scores)
    return Summary(
        review.stored.accuracy,
        coaching.luck_and_choices(margin, sum(each.cost for each in lessons)),
        faults[:MOST_FAULTS] + [each for each in faults[MOST_FAULTS:] if each.missed],
        [each for each in lessons if each.missed and not each.is_fault],
        best_found(lessons)[:MOST_PRAISE],
    )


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
    faults = costliest(lessons)[:CHOICES_SHOWN]
    praise = best_found(lessons)[: CHOICES_SHOWN - len(faults)]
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
