"""A button's value is parsed into an action here, and actions on the table itself are run."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import IllegalMove, MalformedMove, Move, parse_move
from games.engine.rules import PLAYER_COUNTS
from games.models import Game, Player
from games.models.game import Variant
from games.models.people import SWITCHES
from games.people.searches import Searches
from games.words.notices import Notice, Refused
from games.words.prompts import IDEAS
from games.words.tablemates import PHRASES

from . import invitations, seats, setup, solo, store
from .point_of_view import PointOfView

_SEATS = range(max(PLAYER_COUNTS))
_ON_OFF = {"on": True, "off": False}


class TurnCommand(StrEnum):
    UNDO = "undo"
    TIP = "tip"
    NEXT_ROUND = "next"
    DRAW_ON = "draw_on"  # until a tile fits, or else to the pass


class TableCommand(StrEnum):
    """These act on the table itself. None depends on the position, so none names a version."""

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
    """A try puts a tile to a slot where it may not fit. It is spelled as a choice."""

    choice: str


class Switch(NamedTuple):
    """A switch turns one of the player's own settings on or off."""

    field: str
    on: bool

    def apply_to(self, player: Player) -> None:
        """Lessons that are switched on start over, but sound is not offered again."""
        if self.field == "teaches" and self.on:
            kept = {key: None for key in player.taught if key not in IDEAS}
            store.update(player, teaches=True, taught=kept)
        else:
            store.update(player, **{self.field: self.on})


TableAction = TableCommand | Say | Replace
TurnAction = TurnCommand | Play | Try
Action = TurnAction | Switch | TableAction

_ACTIONS: dict[str, Action] = {
    **{command.value: command for command in TurnCommand},
    **{command.value: command for command in TableCommand},
    **{f"say:{phrase}": Say(phrase) for phrase in PHRASES},
    **{f"replace:{seat}": Replace(seat) for seat in _SEATS},
    **{f"{field}:{word}": Switch(field, on) for field in SWITCHES for word, on in _ON_OFF.items()},
}


def parse_action(text: str) -> Action:
    if text in _ACTIONS:
        return _ACTIONS[text]
    if text.startswith("try:"):
        return Try(text.removeprefix("try:"))
    try:
        return Play(parse_move(text))
    except MalformedMove:
        raise Refused(Notice.MALFORMED) from None
    except IllegalMove:
        raise Refused(Notice.ILLEGAL_PLACEMENT) from None


def is_table_action(text: str) -> bool:
    return isinstance(_ACTIONS.get(text), TableAction)


def run_table_action(
    pov: PointOfView,
    action: TableAction,
    searches: Searches,
    game_id: int | None = None,
    variant: Variant | None = None,
) -> Game | None:
    """Run the action, and return the game to go to if that is another one.

    Pass `game_id` to act on another game than that of `pov`. `variant` is for a rematch.
    """

    def attempt(game: Game) -> Game | None:
        latest = pov._replace(game=game)
        if not latest.own:
            raise Refused(Notice.LEFT)
        match action:
            case TableCommand.REMATCH:
                return setup.rematch(latest, searches, variant)
            case TableCommand.RESUME:
                return solo.resume_earlier(game)
            case TableCommand.DECLINE:
                if setup.unanswered_seats(latest).exists():
                    run_table_action(latest, TableCommand.LEAVE, searches, game.rematch_id)
                elif Game.objects.of(latest.player).under_way().filter(earlier=game).exists():
                    raise Refused(Notice.NOT_HERE)  # A stale page must not end a match under way.
            case TableCommand.START:
                invitations.start_now(latest, searches)
            case TableCommand.LEAVE:
                seats.leave(latest, searches)
            case Say(phrase):
                store.add_phrase(latest.seat, phrase)
            case Replace(seat):
                seats.replace(latest, seat, searches)
        return None

    return store.retry_if_stale(game_id or pov.game.pk, attempt)
