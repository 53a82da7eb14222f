"""The lobby and the invitation show who sits at a table, and which seats are kept."""

from typing import NamedTuple

from django.urls import reverse

from games.bots import LEVELS
from games.models import Game, Player, Seat
from games.people.players import faces_of, visible_ids
from games.shortcuts import SharedLink
from games.variants import HouseRules, in_force

from . import invitations
from .point_of_view import LONG_SILENCE, PointOfView


def invitation_link(origin: str, token: str | None) -> SharedLink:
    address = origin + reverse("games:invitation", args=[token])
    return SharedLink(address, "Skal vi spille trekantdomino?")


class SeatLabel(NamedTuple):
    name: str
    role: str
    is_vacant: bool
    portrait: str | None = None


def seat_label(seat: Seat) -> SeatLabel:
    if seat.is_vacant:
        return SeatLabel("Ledig plads", "", is_vacant=True)
    if seat.level:
        level = LEVELS[seat.level].label
        return SeatLabel(
            seat.name or "Computer", f"computer, {level}" if seat.name else level, False
        )
    is_host = seat.game.is_by_link and seat is seat.game.people[0]
    return SeatLabel(seat.name, "vært" * is_host, False, seat.portrait)


def seat_labels(game: Game, viewer: Player | None) -> list[SeatLabel]:
    kept = invitations.reservations_at(game)
    known = visible_ids(viewer) if kept else set()
    guests = [each.guest.holder for each in kept.values() if each.guest.player_id in known]
    faces = faces_of(guests, [seat.name for seat in game.seat_list])

    def place(seat: Seat) -> SeatLabel:
        if not (reservation := kept.get(seat.pk)):
            return seat_label(seat)
        if not (guest := faces.get(reservation.guest.holder.pk)):
            return seat_label(seat) if reservation.is_declined else SeatLabel("Holdt af", "", True)
        answer = "har sagt nej tak" if reservation.is_declined else "er inviteret"
        return SeatLabel(guest.name, answer, True, guest.portrait)

    return [place(seat) for seat in game.seat_list]


class Tablemate(NamedTuple):
    seat: int
    who: SeatLabel
    is_absent: bool


class Tablemates(NamedTuple):
    seats: list[Tablemate]
    silent_days: int = LONG_SILENCE.days


def players_at(pov: PointOfView) -> Tablemates:
    seat_list, absent = pov.game.seat_list, pov.absent_seat
    return Tablemates(
        [Tablemate(seat.index, seat_label(seat), seat is absent) for seat in seat_list]
    )


class Lobby(NamedTuple):
    """A table that waits for its guests."""

    game_id: int
    revision: int
    places: list[SeatLabel]
    in_force: HouseRules | None
    is_host: bool
    host: str
    invitation: SharedLink
    needs_link: bool  # not when every seat was kept for someone
    is_turned_down: bool  # all who were asked have said no


def lobby_of(pov: PointOfView, origin: str) -> Lobby:
    game, kept = pov.game, invitations.reservations_at(pov.game)
    return Lobby(
        game.pk,
        game.revision,
        seat_labels(game, pov.player),
        in_force(game.variant),
        pov.is_host,
        game.people[0].label,
        invitation_link(origin, game.token),
        any(seat.is_vacant and seat.pk not in kept for seat in game.seat_list),
        bool(kept) and all(each.is_declined for each in kept.values()),
    )
