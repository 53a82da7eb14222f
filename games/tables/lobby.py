"""The lobby and the invitation show who sits at a table, and which seats are kept."""

from typing import NamedTuple

from django.urls import reverse

from games.bots import LEVELS
from games.display.scoreboard import face
from games.models import Game, Player, Seat
from games.people.players import faces_of, visible_ids
from games.shortcuts import SharedLink
from games.variants import terms_of

from . import invitations
from .point_of_view import PointOfView


class SeatLabel(NamedTuple):
    name: str
    role: str = ""
    portrait: str = ""
    is_vacant: bool = False


def seat_label(seat: Seat) -> SeatLabel:
    if seat.is_vacant:
        return SeatLabel("Ledig plads", is_vacant=True)
    if seat.level:
        level = LEVELS[seat.level].label
        if seat.name:
            return SeatLabel(seat.name, f"computer, {level}", face(seat.name, None, True))
        return SeatLabel("Computer", level, "machine")
    is_host = seat.game.is_by_link and seat is seat.game.people[0]
    return SeatLabel(seat.name, "vært" if is_host else "", seat.portrait or "")


def seat_labels(game: Game, viewer: Player | None) -> list[SeatLabel]:
    """Label every seat. A kept seat shows its guest only to a viewer who knows them."""
    kept = invitations.reservations_at(game)
    known = visible_ids(viewer) if kept else set()
    guests = [each.guest.holder for each in kept.values() if each.guest.player_id in known]
    faces = faces_of(guests, [seat.name for seat in game.seat_list])

    def label(seat: Seat) -> SeatLabel:
        if not (reservation := kept.get(seat.pk)):
            return seat_label(seat)
        if not (guest := faces.get(reservation.guest.holder.pk)):
            kept_label = SeatLabel("Reserveret", is_vacant=True)
            return seat_label(seat) if reservation.is_declined else kept_label
        answer = "har sagt nej tak" if reservation.is_declined else "er inviteret"
        return SeatLabel(guest.name, answer, guest.portrait, is_vacant=True)

    return [label(seat) for seat in game.seat_list]


def terms_at(game: Game) -> list[str]:
    return terms_of(game.variant) + ([] if game.allows_tips else ["I spiller uden tip."])


def lobby_context(pov: PointOfView, origin: str) -> dict[str, object]:
    """Return the context of templates/tables/lobby.html, where a table waits for its guests."""
    game, kept = pov.game, invitations.reservations_at(pov.game)
    address = origin + reverse("games:invitation", args=[game.token])
    return {
        "game_id": game.pk,
        "revision": game.revision,
        "seats": seat_labels(game, pov.player),
        "terms": terms_at(game),
        "is_host": pov.is_host,
        "link": SharedLink(address, "Skal vi spille trekantdomino?"),
        "needs_link": any(seat.is_vacant and seat.pk not in kept for seat in game.seat_list),
        "all_declined": bool(kept) and all(each.is_declined for each in kept.values()),
    }
