"""The stepper shows a finished round one move at a time, with every hand open."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import charts, svg
from games.display.board import board, played_tile
from games.display.hand import hand_picture
from games.engine import DRAW, Placement, Round
from games.engine.grid import Cell
from games.words import narration
from games.words.names import Viewer
from games.words.terms import number, tile_name

from .lessons import Lesson
from .reviews import leads_of


class Stepper:
    def __init__(
        self, finished: Round, step: str, viewer: Viewer, lessons: Sequence[Lesson] = ()
    ) -> None:
        """Show the round after `step` moves, or after one if that is not a number in range."""
        self._finished, self.viewer, self.lessons = finished, viewer, lessons
        self.seat = 0 if viewer.seat is None else viewer.seat  # whose lead is drawn
        self.last = len(finished.events)
        self.step = int(step) if step in map(str, range(self.last + 1)) else 1
        self._shown = finished.after(self.step)
        # A lesson belongs to the step before its move, where the choice is still open.
        self.lesson = next((each for each in lessons if each.move_index == self.step), None)

    def buttons(self) -> list[tuple[str, str, str, int | None]]:
        """List each button's id, label and word, and the step that it leads to, if any."""
        back, forward = self.step > 0, self.step < self.last
        return [
            ("first", "Til starten", "", 0 if back else None),
            ("previous", "Forrige træk", "Forrige", self.step - 1 if back else None),
            ("following", "Næste træk", "Næste", self.step + 1 if forward else None),
            ("last", "Til slutningen", "", self.last if forward else None),
        ]

    def caption(self) -> str:
        if not self.step:
            return "Brikkerne er delt ud."
        shown, viewer = self._shown, self.viewer.at(self.step - 1)
        event = shown.events[-1]
        drawn = shown.deal.pool[shown.position.drawn - 1] if event.move is DRAW else None
        if drawn is None:
            text = narration.sentence(event, viewer, opening=self.step == 1)
        else:
            cost = f": {number(event.points)} point" if event.points else ""
            text = f"{viewer.name(event.seat)} trak {tile_name(drawn)}{cost}"
        return f"{text}. {narration.closing_explained(shown.view(), viewer)}" if shown.end else text

    def board(self) -> SafeString:
        return SafeString(board(self._shown.view(self.seat), marks=self._marks(), reach=()))

    def _marks(self) -> dict[Cell, str]:
        if self.lesson and self.lesson.is_quiz:
            return {self.lesson.played.cell: played_tile(self.lesson.played)}
        move = self._shown.events[-1].move if self.step else None
        return {move.cell: svg.tile(*move, "latest")} if isinstance(move, Placement) else {}

    def hands(self) -> list[tuple[str, int, SafeString]]:
        position = self._shown.position
        return [
            (self.viewer.name(seat), position.scores[seat], SafeString(hand_picture(hand)))
            for seat, hand in enumerate(position.hands)
        ]

    @cached_property
    def leads(self) -> list[int]:
        return leads_of(self._finished, self.seat)

    def chart(self) -> SafeString:
        flagged = [lesson.move_index for lesson in self.lessons if lesson.is_quiz]
        return SafeString(charts.lead_line(self.leads, {self.step: ""}, flagged, "runden"))
