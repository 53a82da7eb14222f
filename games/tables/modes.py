"""The daily round and practice games take part in their games through these hooks."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Game, Seat
from games.people.searches import Searches


class ModeLabels(NamedTuple):
    caption: str  # on the table
    home: str  # the address of the page that the game belongs to
    to_result: str  # the label of the link there, once the round has ended
    back: str  # the label of the link there, from a review
    help_warning: str = ""  # what Tip or Fortryd would cost, if the player should be asked first


class ModeHooks:
    def occasion(self, seat: Seat) -> ModeLabels | None:
        raise NotImplementedError

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """Before the last move is saved, with no lock held."""

    def record_result(self, seat: Seat) -> None:
        """In the transaction that saves the last move."""

    def finale(self, seat: Seat, origin: str) -> SafeString | None:
        """Markup for the sheet that ends the game."""
        return None


_hooks: dict[str, ModeHooks] = {}


def register(mode: Game.Mode, organiser: ModeHooks) -> None:
    _hooks[mode] = organiser


def hooks_of(game: Game) -> ModeHooks | None:
    return _hooks.get(game.mode)


def labels_of(seat: Seat) -> ModeLabels | None:
    organiser = hooks_of(seat.game)
    return organiser.occasion(seat) if organiser else None
