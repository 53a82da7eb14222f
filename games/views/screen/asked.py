from enum import StrEnum
from typing import NamedTuple

from games.words.notices import Notice


class SheetName(StrEnum):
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
    def named(cls, name: str) -> "SheetName | None":
        return cls(name) if name in list(cls) and name != cls.RESULT else None


class Asked(NamedTuple):
    """What a request adds to the stored position."""

    choice: str = ""
    sheet: SheetName | None = None
    tip: bool = False
    notice: Notice | None = None
    first_new: int | None = None  # the index of the first event that the player has not seen
    undone: bool = False
    takes_focus: bool = False  # not on a page that the visitor has merely arrived at
