"""The sheet that closes a round."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.display import narration
from games.display.breakdown import breakdown
from games.display.hand import hand_picture
from games.display.words import NAMES, number, signed
from games.engine import SeatView
from games.engine.tiles import total
from games.models import Game


@dataclass
class Result:
    game: Game
    view: SeatView

    @property
    def is_final(self) -> bool:
        return self.game.status == Game.Status.FINISHED

    @property
    def is_victory(self) -> bool:
        return (self.game.margin or 0) > 0

    def title(self) -> str:
        if not self.is_final:
            return narration.ending(self.view)
        return narration.verdict(self.view.totals, "kampen" if self.view.target else "runden")

    def summary(self) -> str:
        if self.view.target and not self.is_final:
            return narration.standing(self.view.totals, self.view.target)
        return f"{narration.ending(self.view)}. {narration.final_score(self.view.totals)}"

    def names(self) -> tuple[str, ...]:
        return NAMES[: self.view.players]

    def rows(self) -> list[tuple[str, list[str]]]:
        return [
            (label, [signed(each) if each else "–" for each in points])
            for label, points in breakdown(self.view)
        ]

    def sums(self) -> list[tuple[str, list[str]]]:
        rows = [("Runden", self.view.scores)]
        if self.game.round_number > 1:
            rows += [("Tidligere runder", self.view.carried), ("Kampen", self.view.totals)]
        return [(label, [number(each) for each in points]) for label, points in rows]

    def hands(self) -> list[tuple[str, int, SafeString]]:
        return [
            (NAMES[seat], total(hand), SafeString(hand_picture(hand)))
            for seat, hand in enumerate(self.view.revealed or ())
            if hand
        ]
