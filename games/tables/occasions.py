"""How an app that sets a game's deal has it presented, without `games` knowing that app."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Game, Seat


class Occasion(NamedTuple):
    caption: str  # on the table
    home: str  # the address of the page that the game belongs to
    to_result: str  # the label of the link there, once the round has ended
    back: str  # the label of the link there, from a review
    help_warning: str = ""  # what Tip or Fortryd would cost, if the player should be asked first


Presenter = Callable[[Seat], Occasion | None]
# Markup for the sheet that ends the game, given the site's origin.
Finale = Callable[[Seat, str], SafeString | None]

_presenters: list[Presenter] = []
_finales: list[Finale] = []


def register(presenter: Presenter, finale: Finale) -> None:
    _presenters.append(presenter)
    _finales.append(finale)


def occasion_of(seat: Seat) -> Occasion | None:
    if seat.game.mode != Game.Mode.SET:
        return None
    return next(filter(None, (presenter(seat) for presenter in _presenters)), None)


def finale_of(seat: Seat, origin: str) -> SafeString | None:
    if seat.game.mode != Game.Mode.SET:
        return None
    return next(filter(None, (finale(seat, origin) for finale in _finales)), None)
