"""What a form can ask of a game, parsed once."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine import IllegalMove, MalformedMove, Move, parse_move
from games.engine.rules import PLAYER_COUNTS
from games.models.player import SWITCHES
from games.words.notes import PHRASES
from games.words.notices import Notice, Refused


class Press(StrEnum):
    UNDO = "undo"
    TIP = "tip"
    NEXT_ROUND = "next"
    DRAW_ON = "draw_on"  # until a tile fits, or else to the pass


class Errand(StrEnum):
    """About the table itself. None depends on the position, so none names a version."""

    START = "start"
    LEAVE = "leave"
    REMATCH = "rematch"
    RESUME = "resume"  # the match that was given up for this one
    DECLINE = "decline"  # a rematch that another has begun


class Say(NamedTuple):
    phrase: str


class Replace(NamedTuple):
    seat: int


class Play(NamedTuple):
    move: Move


class Try(NamedTuple):
    """A tile put to a slot where it may not fit, spelled as a choice."""

    choice: str


class Switch(NamedTuple):
    """One of the player's own settings."""

    field: str
    on: bool

    @property
    def changes(self) -> dict[str, object]:
        """Lessons that are switched on begin anew."""
        anew: dict[str, object] = {"taught": {}} if self == ("teaches", True) else {}
        return {self.field: self.on, **anew}


Social = Errand | Say | Replace
TurnAction = Press | Play | Try
TableAction = TurnAction | Switch | Social

_SEATS = range(max(PLAYER_COUNTS))
_ON_OFF = {"on": True, "off": False}

_SPELLED: dict[str, TableAction] = {
    **{command.value: command for command in Press},
    **{errand.value: errand for errand in Errand},
    **{f"say:{phrase}": Say(phrase) for phrase in PHRASES},
    **{f"replace:{seat}": Replace(seat) for seat in _SEATS},
    **{f"{field}:{word}": Switch(field, on) for field in SWITCHES for word, on in _ON_OFF.items()},
}


def parse_action(text: str) -> TableAction:
    if text in _SPELLED:
        return _SPELLED[text]
    if text.startswith("try:"):
        return Try(text.removeprefix("try:"))
    try:
        return Play(parse_move(text))
    except MalformedMove:
        raise Refused(Notice.MALFORMED) from None
    except IllegalMove:
        raise Refused(Notice.ILLEGAL_PLACEMENT) from None


def is_social(text: str) -> bool:
    return isinstance(_SPELLED.get(text), Social)


class Seen(NamedTuple):
    """How much a page shows. It sends this back, so that the next can tell what is new."""

    round_number: int
    moves: int
    remarks: int

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Seen | None":
        found = re.fullmatch(r"([0-9]{1,5})\.([0-9]{1,5})\.([0-9]{1,5})", text)
        return cls(*map(int, found.groups())) if found else None
