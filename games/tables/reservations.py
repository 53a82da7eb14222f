"""Seats that are kept for members of the host's family, who then need no link."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from games.models import Family, Game, Player, Reservation
from games.people import families, players
from games.people.faces import Face, faces_of
from games.people.searches import Searches
from games.words import company
from games.words.notices import Notice, Refused

from . import alerts, store
from .setup import Plan, set_table


class Summons(NamedTuple):
    url: str
    host: Face


@transaction.atomic
def set_family_table(
    host: Player, family: Family, guests: Sequence[int], plan: Plan, searches: Searches
) -> Game:
    """The plan's first vacant seats are kept for the `guests`. Raises Refused."""
    game = set_table(host, plan, searches)
    members = {each.player_id: each for each in families.locked(family.pk, host).members.all()}
    if not members.keys() >= set(guests):
        raise Refused(Notice.LEFT_THE_FAMILY)
    for seat, guest in zip((s for s in game.seating if s.is_vacant), guests, strict=False):
        Reservation.objects.create(seat=seat, host=members[host.pk], guest=members[guest])
        alerts.invite(game, game.people[0].label, guest)
    return game


def of_guest(player: Player) -> QuerySet[Reservation]:
    """Declined ones too, since the player may think again while the seat is free."""
    return Reservation.objects.filter(guest__player=player, seat__game__status=Game.Status.OPEN)


def summonses(player: Player | None) -> list[Summons]:
    kept = of_guest(player).filter(is_declined=False) if player else Reservation.objects.none()
    return [
        Summons(reverse("games:reservation", args=[each.seat.game_id]), Face.of(each.host.holder))
        for each in kept.select_related("seat", "host__player").order_by("-pk")
    ]


def refusals(host: Player | None) -> dict[int, list[str]]:
    """The names of those who have said no to the host, by the id of the table that still waits."""
    declined = Reservation.objects.filter(
        is_declined=True, guest__in=players.in_sight(host), seat__game__status=Game.Status.OPEN
    )
    own = list(declined.filter(host__player=host).select_related("seat", "guest__player"))
    faces, names = faces_of(each.guest.holder for each in own), defaultdict(list)
    for each in own:
        names[each.seat.game_id].append(faces[each.guest.holder.pk].name)
    return names


def at_table(game: Game) -> dict[int, Reservation]:
    """By the id of the seat."""
    kept = Reservation.objects.filter(seat__game=game).select_related("guest__player")
    return {each.pk: each for each in kept}


def release(game: Game, seat_ids: Collection[int]) -> None:
    for seat_id, reservation in at_table(game).items():
        if seat_id in seat_ids:
            alerts.uninvite(game, reservation.guest.holder.pk)
            reservation.delete()


def decline(player: Player, game_id: int) -> None:
    @transaction.atomic
    def say_no(game: Game) -> None:
        store.save(game)
        if not of_guest(player).filter(seat__game=game).update(is_declined=True):
            raise Refused(Notice.NO_RESERVATION)
        alerts.uninvite(game, player.pk)
        alerts.tell(game.people[0], company.said_no([Face.of(player).name]))

    store.on_the_latest(game_id, say_no)
