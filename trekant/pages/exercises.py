"""Small exercises on the real table. Their state is the query string, so nothing is stored."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict
from django.utils.safestring import SafeString

from games.display.board import board, misfit_marks
from games.display.choice import Choice, parse_choice
from games.display.hand import hand_buttons
from games.display.spots import lit_spot
from games.display.staging import staged
from games.engine import Placement, SeatView
from games.engine.tiles import SPELLING
from games.words.descriptions import Misfit, misfit
from games.words.narration import sentence
from games.words.prompts import choice_prompt
from games.words.viewer import ALONE

from .diagrams import BEFORE_A_BRIDGE, FIVE_ROUND_A_CORNER


@dataclass(frozen=True)
class Exercise:
    anchor: str
    title: str
    task: str
    table: str
    tiles: str
    needs_bonus: bool = False
    asked: str = ""  # the visitor's choice, or their placement

    @cached_property
    def _start(self) -> SeatView:
        return staged(self.table, self.tiles)

    @cached_property
    def choice(self) -> Choice | None:
        return parse_choice(self.asked, self._start)

    @property
    def placed(self) -> Placement | None:
        return self.choice.preview if self.choice else None

    @cached_property
    def _view(self) -> SeatView:
        if not self.placed:
            return self._start
        left = self.tiles.replace(SPELLING[self.placed.tile], "")
        return staged(f"{self.table} {self.placed}", left)

    @property
    def _lit(self) -> list[Placement]:
        if not self.choice or self.placed:
            return []
        return [each for each in self._start.placements() if each.tile == self.choice.tile]

    @property
    def _misfit(self) -> Misfit | None:
        if self.choice and not self.placed and not self._lit:
            return misfit(self._start, self.choice.tile)
        return None

    def feedback(self) -> str:
        if self.placed:
            event = self._view.events[-1]
            if self.needs_bonus and not event.bonus.points:
                return f"{sentence(event, ALONE)}. Det må du godt, men du kan få flere. Prøv igen."
            return f"Flot! {sentence(event, ALONE)}."
        if self._misfit:
            return self._misfit.reason
        if self.choice:
            return choice_prompt(self._start, self.choice.tile, len(self._lit))
        return "Tryk på en af brikkerne herunder."

    def board(self) -> SafeString:
        return SafeString(
            board(
                self._view,
                buttons="".join(
                    lit_spot(self._view, each, f'name="valg" value="{each}"') for each in self._lit
                ),
                marks=misfit_marks(self._misfit),
                first_new=len(self._view.events) - 1 if self.placed else None,
            )
        )

    def hand(self) -> SafeString:
        def button(tile: int) -> str:
            return f'id="{self.anchor}-{SPELLING[tile]}" name="valg" value="{SPELLING[tile]}"'

        return SafeString(hand_buttons(self._view, self.choice, button))


EXERCISES = (
    Exercise(
        "laeg-en-brik",
        "Læg en brik",
        "Vælg en løftet brik, og tryk på den plads, der lyser op.",
        table="235@0,0",
        tiles="004 233 255",
    ),
    Exercise(
        "spejlvendt",
        "Find spejlbilledet",
        "Begge brikker har et 2-tal og et 3-tal, men kun den ene passer. Tryk på 2-3-4 for at se "
        "hvorfor, og læg så den anden.",
        table="235@0,0",
        tiles="233 234",
    ),
    Exercise(
        "byg-en-bro",
        "Byg en bro",
        "Find den brik, der når over hullet med spidsen.",
        table=BEFORE_A_BRIDGE,
        tiles="003 125 344",
        needs_bonus=True,
    ),
    Exercise(
        "luk-en-sekskant",
        "Luk en sekskant",
        "Der mangler én brik i ringen. Hvilken?",
        table=FIVE_ROUND_A_CORNER,
        tiles="015 155 334",
        needs_bonus=True,
    ),
)


def exercises(query: QueryDict) -> list[Exercise]:
    active, asked = query.get("oevelse"), query.get("valg", "")
    return [replace(each, asked=asked) if each.anchor == active else each for each in EXERCISES]
