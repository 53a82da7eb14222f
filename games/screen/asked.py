from enum import StrEnum
from typing import NamedTuple

from games.tables.actions import Seen

NOTHING = "-"  # the choice of no tile, not even a lone fitting one


class SheetName(StrEnum):
    """What can take the hand's place. Each has a template in templates/play/sheets/."""

    RESULT = "result"
    COVER = "cover"
    NEW_MATCH = "new_match"
    SETTINGS = "settings"
    KEYS = "keys"
    EDGES = "edges"
    UNSEEN = "unseen"
    LOG = "log"
    ASK_TIP = "ask_tip"
    ASK_UNDO = "ask_undo"
    PLAYERS = "players"
    PHRASES = "phrases"
    LEAVE = "leave"

    @classmethod
    def named(cls, name: str) -> "SheetName | None":
        """Of those that can be asked for."""
        return cls(name) if name in list(cls) and name not in (cls.RESULT, cls.COVER) else None


class Asked(NamedTuple):
    """What a request adds to the stored position."""

    choice: str = ""
    sheet: SheetName | None = None
    tip: bool = False
    notice: str = ""
    first_new: int | None = None  # the index of the first event that the player has not seen
    first_new_remark: int | None = None
    seen: Seen | None = None  # settles the two above
    is_returning: bool = False  # then all since the player's own last move is new
    undone: bool = False
    uncovered: int | None = None  # the seat that has asked for its hand, on a shared device
    takes_focus: bool = True  # not when the player has merely arrived, or the page asked by itself
    origin: str = ""  # for links that are passed on
