"""The daily round and practice games take part in their games through these hooks."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from games.models import Game, Player, Seat
from games.models.game import own_seats
from games.people.searches import Searches


class ModeLabels(NamedTuple):
    """These texts and links tie a game to the page that it belongs to."""

    caption: str  # on the table
    home: str  # the address of the page that the game belongs to
    to_result: str  # the label of the link there, once the round has ended
    back: str  # the label of the link there, from a review
    help_warning: str = ""  # what Tip or Fortryd would cost, if the player should be asked first
    track: SafeString = SafeString("")  # what the player can win, shown above the table
    hello: str = ""  # what Ida begins with, in place of her usual greeting
    ends_at_home: bool = False  # whether that page shows the result, in place of the table's sheet


class ModeHooks:
    """An app that runs its own mode of game subclasses this, and calls `register`."""

    def labels(self, seat: Seat) -> ModeLabels | None:
        raise NotImplementedError

    def without_practice(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """Leave out the seats at those of this mode's games that count for nothing."""
        return seats

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """Do any slow work before the last move is saved, while no lock is held."""

    def record_result(self, seat: Seat) -> None:
        """Store the result, inside the transaction that saves the last move."""


_hooks: dict[str, ModeHooks] = {}


def register(mode: Game.Mode, hooks: ModeHooks) -> None:
    _hooks[mode] = hooks


def hooks_of(game: Game) -> ModeHooks | None:
    return _hooks.get(game.mode)


def counted_seats(player: Player) -> QuerySet[Seat]:
    """Select the player's own seats in all games but practice, which counts for nothing."""
    seats = own_seats(player).exclude(game__mode=Game.Mode.PRACTICE)
    for hooks in _hooks.values():
        seats = hooks.without_practice(seats)
    return seats


def labels_of(seat: Seat) -> ModeLabels | None:
    hooks = hooks_of(seat.game)
    return hooks.labels(seat) if hooks else None
