"""A button's value is parsed into an action here, and those about the table itself are run."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine import IllegalMove, MalformedMove, Move, parse_move
from games.engine.rules import PLAYER_COUNTS
from games.models import Game
from games.models.people import SWITCHES
from games.people.searches import Searches
from games.words.notices import Notice, Refused
from games.words.tablemates import PHRASES

from . import invitations, seats, setup, solo, store
from .point_of_view import PointOfView
from .store import retry_if_stale

_SEATS = range(max(PLAYER_COUNTS))
_ON_OFF = {"on": True, "off": False}


class TurnCommand(StrEnum):
    UNDO = "undo"
    TIP = "tip"
    NEXT_ROUND = "next"
    DRAW_ON = "draw_on"  # until a tile fits, or else to the pass


class TableCommand(StrEnum):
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


TableAction = TableCommand | Say | Replace
TurnAction = TurnCommand | Play | Try
Action = TurnAction | Switch | TableAction

_SPELLED: dict[str, Action] = {
    **{command.value: command for command in TurnCommand},
    **{errand.value: errand for errand in TableCommand},
    **{f"say:{phrase}": Say(phrase) for phrase in PHRASES},
    **{f"replace:{seat}": Replace(seat) for seat in _SEATS},
    **{f"{field}:{word}": Switch(field, on) for field in SWITCHES for word, on in _ON_OFF.items()},
}


def parse_action(text: str) -> Action:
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


def is_table_action(text: str) -> bool:
    return isinstance(_SPELLED.get(text), TableAction)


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


def run_table_action(
    pov: PointOfView, action: TableAction, searches: Searches, game_id: int | None = None
) -> Game | None:
    """Returns the game to go to, if it is another. Pass `game_id` to act on another."""

    def attempt(game: Game) -> Game | None:
        latest = pov._replace(game=game)
        if not latest.own:
            raise Refused(Notice.LEFT)
        match action:
            case TableCommand.REMATCH:
                return setup.rematch(latest, searches)
            case TableCommand.RESUME:
                return solo.resume_earlier(game)
            case TableCommand.DECLINE:
                if setup.unanswered_seats(latest).exists():
                    run_table_action(latest, TableCommand.LEAVE, searches, game.rematch_id)
                elif Game.objects.of(latest.player).under_way().filter(earlier=game).exists():
                    raise Refused(Notice.NOT_HERE)  # an old page must not end a match under way
            case TableCommand.START:
                invitations.start_now(latest, searches)
            case TableCommand.LEAVE:
                seats.leave(latest, searches)
            case Say(phrase):
                store.add_phrase(latest.seat, phrase)
            case Replace(seat):
                seats.replace(latest, seat, searches)
        return None

    return retry_if_stale(game_id or pov.game.pk, attempt)
