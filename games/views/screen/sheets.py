"""What takes the hand's place: a round's result, a question, the settings."""

from typing import NamedTuple

from games.engine import SeatView
from games.models import Game
from games.tables.sitting import Sitting
from games.words import descriptions

from .asked import SheetName
from .result import result
from .setup import setup_for


class Sheet(NamedTuple):
    name: SheetName
    content: object = None  # whatever its partial shows

    @property
    def template(self) -> str:
        return f"games/sheets.html#{self.name}"


class Settings(NamedTuple):
    confirm_moves: bool
    letter_keys: bool
    offers_new_match: bool


def sheet(name: SheetName, sitting: Sitting, view: SeatView) -> Sheet:
    game, player = sitting.game, sitting.player
    is_solo = game.mode == Game.Mode.SOLO
    match name:
        case SheetName.RESULT:
            return Sheet(name, result(view, sitting.viewer, game.round_number))
        case SheetName.NEW_MATCH:
            playing = is_solo and game.status == Game.Status.PLAYING
            return Sheet(name, setup_for(player, game if playing else None))
        case SheetName.SETTINGS:
            between_rounds = is_solo and bool(view.end)
            return Sheet(name, Settings(player.confirm_moves, player.letter_keys, between_rounds))
        case SheetName.EDGES:
            return Sheet(name, descriptions.open_edges(view.table))
    return Sheet(name)
