"""Who sits at a table, in the lobby and on the players' sheet, and the links that lead there."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.qr import qr_code
from games.models import Family, Game, Player, Seat
from games.people.faces import faces_of
from games.people.families import families_of
from games.people.players import ids_in_sight
from games.tables import reservations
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


def family_link(origin: str, family: Family) -> Sharable:
    return Sharable(origin + family.link, "Vil du være med i familiens trekantdomino?")


class FamilyOffer(NamedTuple):
    """What someone is offered after playing with a person who is in none of their families."""

    link: Sharable | None  # to their largest family, if they have one


def family_offer(player: Player, met: Iterable[int | None], origin: str) -> FamilyOffer | None:
    if set(met) <= {player.pk, *ids_in_sight(player)}:
        return None
    return FamilyOffer(next((family_link(origin, each) for each in families_of(player)), None))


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
    known = ids_in_sight(viewer) if kept else set()
    guests = [each.guest.holder for each in kept.values() if each.guest.player_id in known]
    faces = faces_of(guests, [seat.name for seat in game.seating])

    def place(seat: Seat) -> Occupancy:
        if not (reservation := kept.get(seat.pk)):
            return occupancy(seat)
        if not (guest := faces.get(reservation.guest.holder.pk)):
            return occupancy(seat) if reservation.is_declined else Occupancy("Holdt af", "", True)
        answer = "har sagt nej tak" if reservation.is_declined else "er inviteret"
        return Occupancy(guest.name, answer, True, guest.portrait)

    return [place(seat) for seat in game.seating]


class Tablemate(NamedTuple):
    seat: int
    who: Occupancy
    is_absent: bool


class Tablemates(NamedTuple):
    seats: list[Tablemate]
    silent_days: int = LONG_SILENCE.days


def tablemates(sitting: Sitting) -> Tablemates:
    seating, absent = sitting.game.seating, sitting.absent_seat
    return Tablemates([Tablemate(seat.index, occupancy(seat), seat is absent) for seat in seating])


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
    is_turned_down: bool  # all who were asked have said no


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
        bool(kept) and all(each.is_declined for each in kept.values()),
    )
