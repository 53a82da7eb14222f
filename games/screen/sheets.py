"""What takes the hand's place: a round's result, a question, the settings."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import hand_picture
from games.engine import SeatView
from games.models import Game
from games.models.player import SWITCHES
from games.tables.sitting import Sitting
from games.words import descriptions
from games.words.notes import PHRASES, Remark

from .asked import SheetName
from .company import tablemates
from .result import result
from .setup import InForce, in_force, setup_for
from .speech import cover_title


class Sheet(NamedTuple):
    name: SheetName
    content: object = None  # whatever its partial shows

    @property
    def template(self) -> str:
        return f"play/sheets/{self.name}.html"


class Settings(NamedTuple):
    switches: dict[str, bool]
    offers_new_match: bool
    can_leave: bool
    in_force: InForce | None


class Cover(NamedTuple):
    title: str
    seat: int


def sheet(
    name: SheetName, sitting: Sitting, view: SeatView, remarks: Sequence[Remark], origin: str
) -> Sheet:
    game, player = sitting.game, sitting.player
    is_solo, in_play = game.is_solo, game.status == Game.Status.PLAYING
    match name:
        case SheetName.RESULT:
            return Sheet(name, result(sitting, view, remarks, origin))
        case SheetName.COVER:
            return Sheet(name, Cover(cover_title(sitting), view.seat))
        case SheetName.NEW_MATCH:
            return Sheet(name, setup_for(player, game if is_solo and in_play else None))
        case SheetName.SETTINGS:
            offers = is_solo, game.is_together and in_play
            switches = {each: getattr(player, each) for each in SWITCHES}
            chosen = in_force(game.variant) if game.is_solo or game.is_together else None
            return Sheet(name, Settings(switches, *offers, chosen))
        case SheetName.EDGES:
            return Sheet(name, descriptions.open_edges(view.table))
        case SheetName.UNSEEN:
            return Sheet(name, SafeString(hand_picture(view.unseen)))
        case SheetName.PLAYERS:
            return Sheet(name, tablemates(sitting))
        case SheetName.PHRASES:
            return Sheet(name, PHRASES)
        case SheetName.LEAVE:
            return Sheet(name, {"others_remain": len(sitting.held) < len(game.people)})
    return Sheet(name)
