"""How what has set a game's deal takes part in that game, without the table knowing of it."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Game, Seat
from games.people.searches import Searches


class Occasion(NamedTuple):
    caption: str  # on the table
    home: str  # the address of the page that the game belongs to
    to_result: str  # the label of the link there, once the round has ended
    back: str  # the label of the link there, from a review
    help_warning: str = ""  # what Tip or Fortryd would cost, if the player should be asked first


class Organiser:
    def occasion(self, seat: Seat) -> Occasion | None:
        raise NotImplementedError

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """Before the last move is saved, with no lock held."""

    def record_result(self, seat: Seat) -> None:
        """In the transaction that saves the last move."""

    def finale(self, seat: Seat, origin: str) -> SafeString | None:
        """Markup for the sheet that ends the game."""
        return None


_organisers: dict[str, Organiser] = {}


def register(mode: Game.Mode, organiser: Organiser) -> None:
    _organisers[mode] = organiser


def organiser_of(game: Game) -> Organiser | None:
    return _organisers.get(game.mode)


def occasion_of(seat: Seat) -> Occasion | None:
    organiser = organiser_of(seat.game)
    return organiser.occasion(seat) if organiser else None
