"""A review shows each graded choice as a lesson."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString

from games.bots.judging import Decision
from games.display import board, svg
from games.display.hand import hand_picture
from games.engine import Placement
from games.words import coaching
from games.words.coaching import why_better
from games.words.descriptions import table_name, whereabouts
from games.words.names import Viewer
from games.words.terms import tile_name

from .reviews import INACCURATE_FROM, Grade, Review, Verdict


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
        is_found = self.verdict is Verdict.BEST and grade.is_explained and not self.is_quiz
        self.is_praised = is_found and grade.costs[grade.alternative] >= INACCURATE_FROM
        self.is_doubted = self.is_quiz or self.verdict is Verdict.UNCLEAR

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
            return "Godt set!" if self.is_praised else "Ekspert er enig."
        return coaching.UNCLEAR if self.verdict is Verdict.UNCLEAR else "Fint træk."

    @property
    def remark(self) -> str:
        """Return the few words that are shown at once."""
        return coaching.find_better(is_fault=self.is_fault) if self.is_quiz else self.heading

    @property
    def explanation(self) -> str:
        """Compare the move with another, or return nothing if no other stands out."""
        if self.is_fault:
            return coaching.better_move(self.played, self.grade.best, self._why("dit træk"))
        if self.missed:
            return coaching.missed_bonus(self.view, self.missed)
        if self.is_praised:
            return coaching.praise(self._why("det næstbedste"))
        return coaching.unclear(self.played, self.grade.best) if self.is_doubted else ""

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

    def close_ups(self) -> list[tuple[str, SafeString]]:
        """Draw the moves that the explanation compares. A quiz's table shows the played one."""
        grade = self.grade
        if self.missed and not self.is_fault:
            return [("Bonussen", self._close_up(self.missed))]
        shown, is_rivals = grade.reason.shown, grade.reason.shows_the_rival
        better = self._close_up(grade.best, () if is_rivals else shown)
        worse = self._close_up(grade.alternative, shown if is_rivals else (), is_better=False)
        if self.is_praised:
            return [("Dit træk", better), ("Det næstbedste", worse)]
        if self.is_fault and not is_rivals:
            return [("Eksperts træk", better)]
        return [("Eksperts træk", better), ("Dit træk", worse)]

    def _close_up(
        self, move: Placement, later: Sequence[Placement] = (), *, is_better: bool = True
    ) -> SafeString:
        table, label = self.view.table, self._describe(move)
        return SafeString(board.close_up(table, move, later, label, is_better=is_better))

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
