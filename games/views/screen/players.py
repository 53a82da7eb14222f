"""The sheet that lists who sits at a family table, with what can be done about each."""

from typing import NamedTuple

from games.models import Game
from games.tables.joining import can_offer
from games.tables.leaving import LONG_SILENCE, absent_seat
from games.tables.sitting import Sitting
from games.views.links import Link, invitation_link, personal_link
from games.views.lobby import Occupancy, occupancy


class Tablemate(NamedTuple):
    seat: int
    who: Occupancy
    is_absent: bool
    can_offer: bool
    offered: Link | None


class Tablemates(NamedTuple):
    seats: list[Tablemate]
    personal: Link | None
    silent_days: int = LONG_SILENCE.days


def tablemates(sitting: Sitting, origin: str) -> Tablemates:
    game, absent, seats = sitting.game, absent_seat(sitting), []
    for seat in game.seating:
        allowed = can_offer(sitting, seat)
        offered = invitation_link(origin, seat.token) if allowed and seat.is_offered else None
        seats.append(Tablemate(seat.index, occupancy(seat), seat is absent, allowed, offered))
    by_link = game.mode == Game.Mode.LINK
    return Tablemates(seats, personal_link(origin, sitting.seat) if by_link else None)
