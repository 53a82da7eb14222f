"""Everything that templates/games/game.html shows, worked out from a seat's view."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games import reasons
from games.bots import LEVELS
from games.display import descriptions, narration, prompts, scoreboard
from games.display.board import board
from games.display.choice import Choice, ways_to_lie
from games.display.cues import cues
from games.display.hand import arranged, fitting_tiles, hand_buttons
from games.display.words import NAMES, listed, tile_name
from games.engine import Move, Placement, SeatView, parse_move
from games.engine.grid import coordinates
from games.engine.scoring import DRAW_COST, HAND_SIZE, PASS_COST
from games.engine.tiles import SPELLING, Tile
from games.models import Game, Player
from games.notices import Notice

from .result import Result


class Sheet(StrEnum):
    """What can take the hand's place. Each has a partial in templates/games/sheets.html."""

    RESULT = "result"
    NEW_MATCH = "new_match"
    SETTINGS = "settings"
    KEYS = "keys"
    EDGES = "edges"
    LOG = "log"
    ASK_TIP = "ask_tip"
    ASK_UNDO = "ask_undo"

    @classmethod
    def named(cls, name: str) -> "Sheet | None":
        return cls(name) if name in list(cls) and name != cls.RESULT else None


class Setup(NamedTuple):
    """The form that starts a match, preset to the player's last choice."""

    player: Player
    giving_up: Game | None = None

    @property
    def opponents(self) -> list[tuple[int, str]]:
        return [(players - 1, listed(NAMES[1:players])) for players in HAND_SIZE]

    @property
    def levels(self) -> list[tuple[str, str]]:
        return [(name, level.label) for name, level in LEVELS.items()]


@dataclass
class Screen:
    game: Game
    view: SeatView
    choice: Choice | None = None
    opened: Sheet | None = None
    notice: Notice | None = None
    tip: Move | None = None
    first_new: int | None = None  # the index of the first event that the player has not seen
    undone: bool = False
    takes_focus: bool = False  # not on a page that the visitor has merely arrived at

    draw_cost = str(DRAW_COST)
    pass_cost = str(PASS_COST)

    def show_tip(self) -> None:
        if self.game.tip:
            self.tip = parse_move(self.game.tip)
        if isinstance(self.tip, Placement):
            preview = self.tip if self._needs_preview(self.tip) else None
            self.choice = Choice(self.tip.tile, preview=preview)

    # What is on the table and in the hand

    @cached_property
    def placements(self) -> list[Placement]:
        return self.view.placements()

    @cached_property
    def lit(self) -> list[Placement]:
        """One placement for each slot that the chosen tile fits, in reading order."""
        if isinstance(self.tip, Placement):
            return [self.tip]
        if not self.choice:
            return []
        by_cell = {p.cell: p for p in reversed(self.placements) if p.tile == self.choice.tile}
        if self.preview:
            by_cell[self.preview.cell] = self.preview
        return [by_cell[cell] for cell in sorted(by_cell)]

    @property
    def preview(self) -> Placement | None:
        return self.choice.preview if self.choice else None

    @cached_property
    def misfit(self) -> descriptions.Misfit | None:
        if self.choice and not self.lit:
            return descriptions.misfit(self.view, self.choice.tile)
        return None

    @cached_property
    def cues(self) -> dict[int, int]:
        return cues(self.view.events, self.first_new)

    def board(self) -> SafeString:
        return SafeString(
            board(
                self.view,
                lit=self.lit,
                button=self._slot_attributes,
                preview=self.preview,
                marks=self.misfit.marks if self.misfit else None,
                cues=self.cues,
            )
        )

    def hand(self) -> SafeString:
        return SafeString(hand_buttons(self.view, self.choice, self._tile_attributes))

    def seats(self) -> SafeString:
        return SafeString(scoreboard.seats(self.view, self.cues))

    def log(self) -> SafeString:
        return SafeString(scoreboard.log_items(self.view, self.cues))

    def _needs_preview(self, placement: Placement) -> bool:
        if self.game.player.confirm_moves:
            return True
        return not self.view.events and len(ways_to_lie(self.view, placement)) > 1

    def _slot_attributes(self, placement: Placement) -> str:
        sends = 'form="look" name="choice"' if self._needs_preview(placement) else _ACTION
        return f'{self._identified(_slot_id(placement))} {sends} value="{placement}"'

    def _tile_attributes(self, tile: Tile) -> str:
        return (
            f'{self._identified(_tile_id(tile))} form="look" name="choice" value="{Choice(tile)}"'
        )

    def _identified(self, element_id: str) -> str:
        return f'id="{element_id}"' + " autofocus" * (self.focus == element_id)

    # The buttons

    @cached_property
    def must(self) -> str:
        """The move that the player has to make when nothing fits; otherwise empty."""
        return "" if self.placements or not self.view.to_move else str(self.view.forced_action)

    @property
    def can_undo(self) -> bool:
        return any(event.seat == self.view.seat for event in self.view.events)

    @property
    def help_needs_consent(self) -> bool:
        """Whether Tip or Fortryd would turn an unaided daily result into an aided one."""
        return self.game.kind == Game.Kind.DAILY and not self.game.aided

    @cached_property
    def turned(self) -> str:
        """The choice that Drej leads to."""
        return str(self.choice.turned(self.view)) if self.choice else ""

    @cached_property
    def focus(self) -> str:
        """The id of the natural next control."""
        if not self.takes_focus:
            return ""
        if self.sheet:
            return "sheet-title"
        if self.preview:
            return "lay"
        if isinstance(self.tip, Placement):
            return _slot_id(self.tip)
        if self.choice:
            return _tile_id(self.choice.tile)
        if self.must:
            return "draw"
        fitting = fitting_tiles(self.view)
        return _tile_id(next(tile for tile in arranged(self.view) if fitting >> tile & 1))

    # Words

    @property
    def caption(self) -> str:
        game = self.game
        if game.day is None:
            return f"Runde {game.round_number} · {game.level_label}"
        if game.kind == Game.Kind.PRACTICE:
            return "Øvelse"
        today = game.day == timezone.localdate()
        name = "Dagens runde" if today else f"Runden fra {game.day.day}/{game.day.month}"
        return name + " · med hjælp" * game.aided

    @cached_property
    def prompt(self) -> str:
        if self.view.end:
            return f"{narration.ending(self.view)}."
        if self.tip:
            return f"Tip: {reasons.tip_reason(self.view, self.tip)}"
        if self.misfit:
            return self.misfit.reason
        if self.choice:
            return prompts.choice_prompt(self.view, self.choice, len(self.lit))
        return prompts.turn_prompt(self.view)

    def announcement(self) -> str:
        """What a screen reader says after a swap."""
        said = [self.notice.value] if self.notice else []
        if self.undone:
            said.append("Trækket er fortrudt.")
        if self.first_new is not None:
            lines = narration.log(self.view.events)
            said += [f"{line.text}." for line in lines if line.last_event >= self.first_new]
        if isinstance(self.tip, Placement):
            said.append(f"Læg {tile_name(self.tip.tile)}.")
        if not self.opened:
            said.append(self.prompt)
        return " ".join(said)

    # Sheets

    @property
    def sheet(self) -> Sheet | None:
        return self.opened or (Sheet.RESULT if self.view.end else None)

    @property
    def sheet_template(self) -> str:
        return f"games/sheets.html#{self.sheet}"

    @cached_property
    def result(self) -> Result:
        return Result(self.game, self.view)

    @property
    def setup(self) -> Setup:
        playing = self.game.status == Game.Status.PLAYING and self.game.day is None
        return Setup(self.game.player, self.game if playing else None)

    def open_edges(self) -> list[str]:
        return descriptions.open_edges(self.view.table)


_ACTION = 'form="act" name="action"'


def _tile_id(tile: Tile) -> str:
    return f"tile-{SPELLING[tile]}"


def _slot_id(placement: Placement) -> str:
    return "slot_{}_{}".format(*coordinates(placement.cell))
