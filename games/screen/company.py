"""Who sits at a table, in the lobby and on the players' sheet, and the links that lead there."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.qr import qr_code
from games.models import Game, Seat
from games.tables.joining import can_offer, personal_key
from games.tables.leaving import LONG_SILENCE, absent_seat
from games.tables.sitting import Sitting


class Sharable(NamedTuple):
    address: str
    message: str = ""  # goes with it to the share sheet

    def qr(self) -> SafeString:
        return SafeString(qr_code(self.address))


def invitation_link(origin: str, token: str | None) -> Sharable:
    address = origin + reverse("games:invitation", args=[token])
    return Sharable(address, "Skal vi spille trekantdomino?")


def personal_link(origin: str, seat: Seat) -> Sharable:
    return Sharable(origin + reverse("games:personal", args=[seat.game_id, personal_key(seat)]))


class Occupancy(NamedTuple):
    name: str
    role: str
    is_vacant: bool


def occupancy(seat: Seat) -> Occupancy:
    if seat.is_vacant:
        return Occupancy("Ledig plads", "", is_vacant=True)
    if seat.level:
        level = LEVELS[seat.level].label
        return Occupancy(
            seat.name or "Computer", f"computer, {level}" if seat.name else level, False
        )
    is_host = seat.game.mode == Game.Mode.LINK and seat is seat.game.people[0]
    return Occupancy(seat.name, "vært" * is_host, is_vacant=False)


def places(game: Game) -> list[Occupancy]:
    return [occupancy(seat) for seat in game.seating]


class Tablemate(NamedTuple):
    seat: int
    who: Occupancy
    is_absent: bool
    can_offer: bool
    offered: Sharable | None


class Tablemates(NamedTuple):
    seats: list[Tablemate]
    personal: Sharable | None
    silent_days: int = LONG_SILENCE.days


def tablemates(sitting: Sitting, origin: str) -> Tablemates:
    game, absent, seats = sitting.game, absent_seat(sitting), []
    for seat in game.seating:
        allowed = can_offer(sitting, seat)
        offered = invitation_link(origin, seat.token) if allowed and seat.is_offered else None
        seats.append(Tablemate(seat.index, occupancy(seat), seat is absent, allowed, offered))
    by_link = game.mode == Game.Mode.LINK
    return Tablemates(seats, personal_link(origin, sitting.seat) if by_link else None)
