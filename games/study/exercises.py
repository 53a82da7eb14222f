"""A position to solve on the real table: in the guide, as a puzzle, or as a second try.

How far one has come is a single string in the request, so looking stores nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import svg
from games.display.board import board, lit_spot, misfit_marks, unmarked_spot
from games.display.hand import Choice, attempt, hand_buttons, parse_choice
from games.engine import Event, Placement, SeatView
from games.engine.grid import Cell
from games.engine.tiles import SPELLING, Tile
from games.words import descriptions, prompts, tasks
from games.words.viewer import Viewer

SHOW_SOLUTION = "loesning"
PREVIEW = "se:"  # before a try that is only to be looked at


def event_of(view: SeatView, move: Placement) -> Event:
    return Event(view.seat, move, view.points(move), view.bonus(move))


class Task(ABC):
    """What is asked in a position, and what each legal try is told."""

    view: SeatView
    viewer: Viewer
    question: str
    unaided = False  # nothing says what fits, or where

    @abstractmethod
    def is_right(self, move: Placement) -> bool: ...

    @abstractmethod
    def why_right(self, move: Placement) -> str: ...

    @abstractmethod
    def why_wrong(self, move: Placement) -> str:
        """It must not give the solution away."""

    @property
    def solution(self) -> Placement:
        return next(filter(self.is_right, self.view.placements()))

    def sequel(self, move: Placement) -> list[str]:
        """How the round goes on after this move, where that is certain."""
        return []


@dataclass(frozen=True)
class Exercise:
    task: Task
    asked: str = ""  # a tile, a try, its preview, or SHOW_SOLUTION; anything else is the start
    name: str = "opgave"  # sets its ids apart from others on the page
    looks: str = ""  # attributes for a button that chooses a tile
    tries: str = ""  # and for one that lays it
    confirms: bool = False  # Bekræft træk: a slot shows the tile, and Læg her lays it

    @property
    def is_given_up(self) -> bool:
        return self.asked == SHOW_SOLUTION

    @cached_property
    def _choice(self) -> Choice | None:
        return parse_choice(self.asked.removeprefix(PREVIEW), self.task.view)

    @property
    def previewed(self) -> Placement | None:
        return self._choice.preview if self._choice and self.asked.startswith(PREVIEW) else None

    @property
    def _tried(self) -> Placement | None:
        return self._choice.preview if self._choice and not self.previewed else None

    @property
    def laid(self) -> Placement | None:
        """The right move, once it is found or shown."""
        if self.is_given_up:
            return self.task.solution
        return self._tried if self._tried and self.task.is_right(self._tried) else None

    @property
    def is_wrong(self) -> bool:
        if self._tried:
            return not self.laid
        return self._choice is not None and self._choice.missed is not None

    @property
    def _held(self) -> Choice | None:
        """The tile that is picked up. It stays so after a slot where it does not fit."""
        return None if self._tried else self._choice

    @property
    def _lit(self) -> list[Placement]:
        held = self._held
        return [each for each in self.task.view.placements() if held and each.tile == held.tile]

    @property
    def _misfit(self) -> descriptions.Misfit | None:
        view, held = self.task.view, self._held
        if held and held.missed is not None:
            return descriptions.misfit_at(view.table, held.tile, held.missed)
        if held and not self.task.unaided and not self._lit:
            return descriptions.misfit(view, held.tile)
        return None

    @cached_property
    def _rivals_view(self) -> SeatView | None:
        """With one opponent and an empty pool, every tile that is not seen is in that hand."""
        view = self.task.view
        return view._replace(hand=view.unseen) if view.players == 2 and not view.pool_size else None

    @property
    def rival(self) -> str:
        """The opponent whose hand is known, if there is one."""
        return self.task.viewer.names[1 - self.task.view.seat] if self._rivals_view else ""

    @cached_property
    def _studied(self) -> Choice | None:
        """One of that opponent's tiles, tapped to see where it fits."""
        return parse_choice(self.asked, self._rivals_view) if self._rivals_view else None

    @property
    def _threats(self) -> list[Placement]:
        return self.task.view.table.placements(1 << self._studied.tile) if self._studied else []

    def feedback(self) -> str:
        task, view = self.task, self.task.view
        if laid := self.laid:
            opening = tasks.solution(view, laid) if self.is_given_up else tasks.WELL_DONE
            return f"{opening} {task.why_right(laid)}"
        if self._tried:
            return f"{task.why_wrong(self._tried)} {tasks.TRY_AGAIN}"
        if self.previewed:
            return tasks.confirm(self.previewed)
        if misfit := self._misfit:
            return misfit.reason
        if self._held and task.unaided:
            return prompts.unaided_prompt(view, task.viewer, self._held.tile)
        if self._held:
            return prompts.choice_prompt(view, self._held.tile, len(self._lit))
        if self._studied:
            return tasks.rivals_tile(view, self.rival, self._studied.tile)
        return task.question

    def sequel(self) -> list[str]:
        return self.task.sequel(self.laid) if self.laid else []

    def board(self) -> SafeString:
        view = self.task.view
        # For the camera: where a tile may go, without telling more than the task does.
        reach = [
            cell for cell, fits in view.table.slots.items() if self.task.unaided or fits & view.hand
        ]
        if laid := self.laid:
            events = (*view.events, event_of(view, laid))
            after = view._replace(table=view.table_after(laid), events=events)
            marks = {} if view.bonus(laid).is_shape else {laid.cell: svg.tile(*laid, "better")}
            return SafeString(board(after, marks=marks, first_new=len(view.events), reach=reach))
        return SafeString(board(view, buttons=self._spots(), marks=self._marks(), reach=reach))

    def _marks(self) -> dict[Cell, str]:
        view = self.task.view
        if tried := self._tried:
            return {tried.cell: svg.tile(*tried, "wrong")}
        if previewed := self.previewed:
            return {previewed.cell: svg.tile(*previewed, "preview")}
        threats = {p.cell: svg.slot(p.cell, view.points(p), view.bonus(p)) for p in self._threats}
        return threats or misfit_marks(self._misfit)

    def _spots(self) -> str:
        view, held = self.task.view, self._held
        if not held:
            return ""
        lit = {each.cell: each for each in self._lit}
        cells = sorted(view.table.slots if self.task.unaided else lit)
        focused = next(iter(cells), None) if held.missed is None else held.missed
        form, prefix = (self.looks, PREVIEW) if self.confirms else (self.tries, "")

        def spot(cell: Cell) -> str:
            move = attempt(held.tile, cell) if self.task.unaided else lit[cell]
            focus = " autofocus" if cell == focused and not self.previewed else ""
            sends = f'{form} name="valg" value="{prefix}{move}"{focus}'
            if self.task.unaided:
                return unmarked_spot(view, cell, sends)
            return lit_spot(view, lit[cell], sends, drawn=lit[cell] != self.previewed)

        return "".join(map(spot, cells))

    def hand(self) -> SafeString:
        button = self._tile_button(focused=self._tried.tile if self._tried else None)
        view = self.task.view._replace(just_drawn=None)  # its label would tell which tile fits
        return SafeString(hand_buttons(view, self._held, button, unaided=self.task.unaided))

    def rivals_hand(self) -> SafeString:
        assert self._rivals_view
        return SafeString(hand_buttons(self._rivals_view, self._studied, self._tile_button(None)))

    def _tile_button(self, focused: Tile | None) -> Callable[[Tile], str]:
        def attributes(tile: Tile) -> str:
            spelled, focus = SPELLING[tile], " autofocus" * (tile == focused)
            return f'{self.looks} id="{self.name}-{spelled}" name="valg" value="{spelled}"{focus}'

        return attributes
