"""Who sits at a table, in the lobby and on the players' sheet, and the links that lead there."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.qr import qr_code
from games.models import Game, Player, Seat
from games.people.faces import Face
from games.people.families import in_sight
from games.tables import reservations
from games.tables.invitations import can_offer
from games.tables.sitting import LONG_SILENCE, Sitting

from .setup import InForce, in_force


class Sharable(NamedTuple):
    address: str
    message: str = ""  # goes with it to the share sheet

    def qr(self) -> SafeString:
        return SafeString(qr_code(self.address))


def invitation_link(origin: str, token: str | None) -> Sharable:
    address = origin + reverse("games:invitation", args=[token])
    return Sharable(address, "Skal vi spille trekantdomino?")


class Occupancy(NamedTuple):
    name: str
    role: str
    is_vacant: bool
    portrait: str | None = None


def occupancy(seat: Seat) -> Occupancy:
    if seat.is_vacant:
        return Occupancy("Ledig plads", "", is_vacant=True)
    if seat.level:
        level = LEVELS[seat.level].label
        return Occupancy(
            seat.name or "Computer", f"computer, {level}" if seat.name else level, False
        )
    is_host = seat.game.is_by_link and seat is seat.game.people[0]
    return Occupancy(seat.name, "vært" * is_host, False, seat.portrait)


def places(game: Game, viewer: Player | None) -> list[Occupancy]:
    kept = reservations.at_table(game)
    known = in_sight(viewer) if kept else {}

    def place(seat: Seat) -> Occupancy:
        if not (reservation := kept.get(seat.pk)):
            return occupancy(seat)
        if reservation.guest.player_id not in known:
            return occupancy(seat) if reservation.is_declined else Occupancy("Holdt af", "", True)
        guest = Face.of(reservation.guest.player)
        answer = "har sagt nej tak" if reservation.is_declined else "er inviteret"
        return Occupancy(guest.name, answer, True, guest.portrait)

    return [place(seat) for seat in game.seating]


class Tablemate(NamedTuple):
    seat: int
    who: Occupancy
    is_held: bool
    is_absent: bool
    can_offer: bool
    offered: Sharable | None


class Tablemates(NamedTuple):
    seats: list[Tablemate]
    silent_days: int = LONG_SILENCE.days


def tablemates(sitting: Sitting, origin: str) -> Tablemates:
    game, absent, seats = sitting.game, sitting.absent_seat, []
    for seat in game.seating:
        allowed = can_offer(sitting, seat)
        offered = invitation_link(origin, seat.token) if allowed and seat.is_offered else None
        seats.append(
            Tablemate(
                seat.index, occupancy(seat), bool(seat.player_id), seat is absent, allowed, offered
            )
        )
    return Tablemates(seats)


class Lobby(NamedTuple):
    """A table that waits for its guests."""

    game_id: int
    revision: int
    places: list[Occupancy]
    in_force: InForce | None
    is_host: bool
    host: str
    invitation: Sharable
    needs_link: bool  # not when every seat was kept for someone


def lobby_of(sitting: Sitting, origin: str) -> Lobby:
    game, kept = sitting.game, reservations.at_table(sitting.game)
    return Lobby(
        game.pk,
        game.revision,
        places(game, sitting.player),
        in_force(game.variant),
        sitting.is_host,
        game.people[0].label,
        invitation_link(origin, game.token),
        any(seat.is_vacant and seat.pk not in kept for seat in game.seating),
    )
