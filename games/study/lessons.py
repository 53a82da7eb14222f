"""A review is shown as a lesson for each choice, and a summary of the round or the match."""

from collections.abc import Sequence
from math import ceil
from typing import Any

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

_MOST_FAULTS, _MOST_PRAISE = 3, 2  # lessons in a round's summary
_MOST_IN_A_MATCH = 3  # lessons in a match's summary
_MOST_MARKS = 10  # rounds that are numbered on the chart


class Lesson:
    """A lesson puts one graded choice into words and pictures.

    A fault or a missed bonus is a quiz, which hides its explanation until the player asks.
    """

    def __init__(self, number: int, decision: Decision, grade: Grade, viewer: Viewer) -> None:
        self.round_number, self.grade, self.viewer = number, grade, viewer
        self.move_index, self.view, self.played, self.missed = decision
        self.verdict, self.cost = grade.verdict, grade.cost
        self.is_fault = self.verdict.is_fault
        self.is_quiz = self.is_fault or bool(self.missed)
        # The gain is what the runner-up would have cost, if the best was found and explained.
        is_found = self.verdict is Verdict.BEST and grade.is_explained and not self.is_quiz
        self.gain = grade.costs[grade.alternative] if is_found else 0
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
    def intro(self) -> str:
        """Return the text that is shown at once."""
        if self.is_quiz:
            return coaching.find_better_prompt(self.played, is_fault=self.is_fault)
        return self.explanation

    @property
    def explanation(self) -> str:
        if self.is_fault:
            return coaching.better_move(self.played, self.grade.best, self._why("dit træk"))
        if self.missed:
            return coaching.missed_bonus(self.view, self.missed)
        if self.is_praised:
            return coaching.praise(self.played, self._why("det næstbedste"))
        if self.verdict is Verdict.UNCLEAR:
            return coaching.unclear(self.played, self.grade.best)
        return coaching.sound_choice(self.played)

    def _why(self, other: str) -> str:
        grade = self.grade
        return why_better(
            self.view, grade.best, grade.alternative, self.viewer, grade.reason, other
        )

    def table(self) -> SafeString:
        table = self.view.table
        label = f"{table_name(table)}. Du lagde {self._describe(self.played)}."
        return SafeString(board.whole_table(table, self.played, label))

    def hand(self) -> SafeString:
        return SafeString(hand_picture(self.view.hand))

    def close_ups(self) -> list[dict[str, Any]]:
        """Draw the better move, and the played one too if the reason is what that allows."""
        best, reason = self.grade.best, self.grade.reason
        if self.missed and not self.is_fault:
            return [self._close_up("Bonussen", self.missed)]
        if reason.shown and reason.shows_the_rival:
            played = self._close_up("Dit træk", self.played, reason.shown)
            return [self._close_up("Det bedre træk", best), played]
        return [self._close_up("Det bedre træk", best, reason.shown)]

    def _close_up(
        self, caption: str, move: Placement, later: Sequence[Placement] = ()
    ) -> dict[str, Any]:
        picture = board.close_up(
            self.view.table, move, later, self._describe(move), is_better=move != self.played
        )
        return {"caption": caption, "picture": SafeString(picture), "goes_on": bool(later)}

    def _describe(self, move: Placement) -> str:
        return f"{tile_name(move.tile)} {whereabouts(self.view.table, move.cell)}"

    def candidates(self) -> list[dict[str, Any]]:
        """List every placement that was possible, the best first."""
        return [
            {
                "picture": SafeString(svg.loose_tile(move.tile)),
                "name": tile_name(move.tile),
                "where": whereabouts(self.view.table, move.cell),
                "points": self.view.points(move),
                "cost": cost,
                "was_played": move == self.played,
            }
            for move, cost in self.grade.costs.items()
        ]


def lessons_of(review: Review, viewer: Viewer) -> list[Lesson]:
    decisions = {each.move_index: each for each in review.decisions}
    number = review.stored.round.number
    return [Lesson(number, decisions[each.move_index], each, viewer) for each in review.grades]


def round_summary(review: Review, lessons: list[Lesson]) -> dict[str, Any]:
    """Pick a round's costliest faults, every bonus that was never taken, and the best finds."""
    faults = _costliest(lessons)
    return {
        "accuracy": review.stored.accuracy,
        "luck": coaching.luck_and_choices(_margin(review), sum(each.cost for each in lessons)),
        "faults": faults[:_MOST_FAULTS] + [each for each in faults[_MOST_FAULTS:] if each.missed],
        # These are known only by hindsight, so they are shown without a cost.
        "missed": [each for each in lessons if each.missed and not each.is_fault],
        "praise": _best_found(lessons)[:_MOST_PRAISE],
    }


def match_summary(reviews: Sequence[Review], viewer: Viewer) -> dict[str, Any]:
    """Pick a match's costliest faults, fill up with the best finds, and chart the lead."""
    lessons = [lesson for each in reviews for lesson in lessons_of(each, viewer)]
    faults = _costliest(lessons)[:_MOST_IN_A_MATCH]
    praise = _best_found(lessons)[: _MOST_IN_A_MATCH - len(faults)]
    leads: list[int] = []
    starts = {}  # where each round begins in `leads`
    for each in reviews:
        starts[each.stored.round.number] = len(leads)
        leads += leads_of(each.finished, each.stored.seat.index, in_the_match=True)
    return {
        "accuracy": accuracy([each.grade for each in lessons]),
        "luck": coaching.luck_and_choices(leads[-1], sum(each.cost for each in lessons)),
        "chart": _chart(leads, starts, faults + praise),
        "rounds": [(r.stored.round.number, _margin(r), r.stored.accuracy) for r in reviews],
        "faults": faults,
        "praise": praise,
    }


def _costliest(lessons: Sequence[Lesson]) -> list[Lesson]:
    return sorted((each for each in lessons if each.is_fault), key=lambda each: -each.cost)


def _best_found(lessons: Sequence[Lesson]) -> list[Lesson]:
    return sorted((each for each in lessons if each.is_praised), key=lambda each: -each.gain)


def _margin(review: Review) -> int:
    scores = review.finished.scores
    return scores.pop(review.stored.seat.index) - max(scores)


def _chart(leads: list[int], starts: dict[int, int], shown: list[Lesson]) -> SafeString:
    label = (
        f"Forspringet gennem kampen: mindst {signed(min(leads))}, "
        f"højst {signed(max(leads))} og til sidst {signed(leads[-1])} point."
    )
    numbered = list(starts.items())[:: ceil(len(starts) / _MOST_MARKS)]
    marks = {start: str(number) for number, start in numbered}
    flagged = [starts[each.round_number] + each.move_index for each in shown]
    return SafeString(charts.lead_line(leads, marks, flagged, label))
