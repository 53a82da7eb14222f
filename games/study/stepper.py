"""A finished round, one move at a time, with every hand shown."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import charts, svg
from games.display.board import board
from games.display.hand import hand_picture
from games.engine import Placement, Round
from games.engine.grid import Cell
from games.words import narration
from games.words.terms import number, signed
from games.words.viewer import Viewer

from .reviews import Lesson


class Stepper:
    def __init__(
        self,
        finished: Round,
        asked: str,
        viewer: Viewer,
        lessons: Sequence[Lesson] = (),
    ) -> None:
        """`asked` is how many moves to show. Anything but a number in range shows the first."""
        self._finished, self.viewer, self.lessons = finished, viewer, lessons
        self.seat = viewer.seat or 0  # whose lead is drawn
        self.last = len(finished.events)
        self.step = int(asked) if asked in map(str, range(self.last + 1)) else 1
        self._now = finished.after(self.step)
        self.lesson = next((each for each in lessons if each.move_index == self.step), None)

    def buttons(self) -> list[tuple[str, str, str, int | None]]:
        """Each one's id, label, sign and the step that it leads to, if any."""
        back, on = self.step > 0, self.step < self.last
        return [
            ("first", "Til starten", "«", 0 if back else None),
            ("previous", "Forrige træk", "‹ Forrige", self.step - 1 if back else None),
            ("following", "Næste træk", "Næste ›", self.step + 1 if on else None),
            ("last", "Til slutningen", "»", self.last if on else None),
        ]

    def caption(self) -> str:
        if self.lesson:
            return self.lesson.explanation
        if not self.step:
            return "Brikkerne er delt ud."
        event = self._now.events[-1]
        said = narration.sentence(event, self.viewer, opening=self.step == 1)
        if self._now.end:
            return f"{said}. {narration.ending(self._now.view(), self.viewer)}."
        return said

    def board(self) -> SafeString:
        return SafeString(board(self._now.view(self.seat), marks=self._marks(), reach=()))

    def _marks(self) -> dict[Cell, str]:
        if self.lesson:
            _, played, better, _, _ = self.lesson
            # Where both are in one cell, the better move is the one to see.
            return {
                played.cell: svg.tile(*played, "wrong") + svg.tag(played.cell, "dit træk"),
                better.cell: svg.tile(*better, "better") + svg.tag(better.cell, "bedre"),
            }
        move = self._now.events[-1].move if self.step else None
        return {move.cell: svg.tile(*move, "latest")} if isinstance(move, Placement) else {}

    def hands(self) -> list[tuple[str, str, SafeString]]:
        position = self._now.position
        return [
            (self.viewer.name(seat), number(position.scores[seat]), SafeString(hand_picture(hand)))
            for seat, hand in enumerate(position.hands)
        ]

    @cached_property
    def leads(self) -> list[int]:
        """The seat's lead over the best of the others: at the start, and after each move."""
        replayed, leads = self._finished.after(0), [0]
        for move in self._finished.moves:
            replayed.play(move)
            scores = replayed.scores
            leads.append(scores.pop(self.seat) - max(scores))
        return leads

    @property
    def lead(self) -> int:
        return self.leads[self.step]

    def chart(self) -> SafeString:
        label = (
            f"Forspringet gennem runden: mindst {signed(min(self.leads))}, "
            f"højst {signed(max(self.leads))} og til sidst {signed(self.leads[-1])} point."
        )
        flagged = [lesson.move_index for lesson in self.lessons]
        return SafeString(charts.lead_line(self.leads, self.step, flagged, label))
