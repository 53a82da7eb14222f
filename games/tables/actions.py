"""What a form can ask of a game, parsed once."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import IllegalMove, MalformedMove, Move, parse_move
from games.words.notices import Notice

from .refusals import Refused


class Command(StrEnum):
    UNDO = "undo"
    TIP = "tip"
    NEXT_ROUND = "next"


class Play(NamedTuple):
    move: Move


class Switch(NamedTuple):
    """One of the player's own settings."""

    field: str
    on: bool


TableAction = Command | Play | Switch

_SPELLED: dict[str, TableAction] = {
    **{command.value: command for command in Command},
    **{
        f"{field}:{word}": Switch(field, word == "on")
        for field in ("confirm_moves", "letter_keys")
        for word in ("on", "off")
    },
}


def parse_action(text: str) -> TableAction:
    try:
        return _SPELLED.get(text) or Play(parse_move(text))
    except MalformedMove:
        raise Refused(Notice.MALFORMED) from None
    except IllegalMove:
        raise Refused(Notice.ILLEGAL_PLACEMENT) from None
