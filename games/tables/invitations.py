"""People come to a table by the host's link, or to a seat that is kept for them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import Departure, Family, Game, Membership, Player, Reservation, Seat
from games.models.game import UNDER_WAY
from games.models.prepared import prepared
from games.models.queries import load_game
from games.people import families, players
from games.people.players import Face, faces_of
from games.people.searches import Searches
from games.words import tablemates
from games.words.names import clean_name
from games.words.notices import Notice, Refused
from games.words.tablemates import TableEvent

from . import alerts, computers, store
from .point_of_view import PointOfView
from .setup import TablePlan, fresh_deal, open_round, require_room, set_table


class Invitation(NamedTuple):
    """An invitation is a game as it looks to someone who may want to sit down at it."""

    game: Game
    guest: Player | None  # who asks; a seat may be kept for them

    def offered_seat(self) -> Seat:
        """Return the seat that the guest would get now, or raise Refused with the reason."""
        game = self.game
        if game.status in UNDER_WAY and game.is_damaged:
            raise Refused(Notice.DAMAGED_TABLE)
        if game.status == Game.Status.OPEN:
            return self._vacant_seat()
        if game.status == Game.Status.WITHDRAWN:
            raise Refused(Notice.WITHDRAWN)
        is_playing = game.status == Game.Status.PLAYING
        if not (departure := self.departure()):
            raise Refused(Notice.TABLE_FULL if is_playing else Notice.SEAT_TAKEN)
        # Once tiles are dealt, a seat goes to nobody but the person that it was taken from.
        for seat in game.seat_list:
            if is_playing and seat.index == departure.seat and seat.stand_in:
                return seat
        raise Refused(Notice.NO_WAY_BACK)

    def departure(self) -> Departure | None:
        return self.guest.departures.filter(game=self.game).first() if self.guest else None

    def _vacant_seat(self) -> Seat:
        kept = reservations_at(self.game)
        vacant = [(seat, kept.get(seat.pk)) for seat in self.game.seat_list if seat.is_vacant]
        own = [seat for seat, each in vacant if each and each.guest.player == self.guest]
        free = [seat for seat, each in vacant if not each or each.is_declined]
        if not (own or free):
            raise Refused(Notice.SEATS_KEPT)
        return (own or free)[0]

    def is_seated(self, player: Player | None) -> bool:
        return player is not None and any(seat.player_id == player.pk for seat in self.game.people)

    def clean_name(self, typed: str) -> str:
        own = self.offered_seat()
        seated = [seat.name for seat in self.game.seat_list if seat is not own]
        awaited = [
            each.guest.holder.name
            for each in reservations_at(self.game).values()
            if not each.is_declined and each.guest.player != self.guest
        ]
        return clean_name(typed, seated + awaited)


def find_invitation(token: str, guest: Player | None) -> Invitation | None:
    game_id = Game.objects.by_link().filter(token=token).values_list("pk", flat=True).first()
    game = load_game(game_id) if game_id else None
    return Invitation(game, guest) if game else None


def find_reserved(game_id: int, guest: Player | None) -> Invitation | None:
    """Find the invitation of a guest who needs no link, as a seat is or was theirs."""
    if not (guest and (game := load_game(game_id))):
        return None
    found = Invitation(game, guest)
    is_kept = _reservations_of(guest).filter(seat__game=game).exists()
    return found if is_kept or found.is_seated(guest) or found.departure() else None


def accept(invitation: Invitation, player: Player, typed_name: str, searches: Searches) -> None:
    """Seat the player. Of two who want the last seat, the later is refused."""

    def attempt(game: Game) -> None:
        latest = invitation._replace(game=game, guest=player)
        if latest.is_seated(player):
            return
        seat, name = latest.offered_seat(), latest.clean_name(typed_name)
        require_room(player)
        seat.change_hands(player, name)
        if game.has_begun:
            _retake_seat(seat, player)
        elif any(each.is_vacant for each in game.seat_list):
            with transaction.atomic():
                players.lock(player)
                store.save(game)
                seat.save()
                release_reservations(game, [seat.pk])
        else:
            _begin(game, player, searches)
        players.adopt_name(player, name)

    store.retry_if_stale(invitation.game.pk, attempt)


def start_now(pov: PointOfView, searches: Searches) -> None:
    game = pov.game
    if not pov.is_host:
        raise Refused(Notice.HOST_ONLY)
    if game.status == Game.Status.OPEN:
        for seat in game.seat_list:
            if seat.is_vacant:
                seat.level = computers.STAND_IN
        _begin(game, pov.player, searches)


def _begin(game: Game, player: Player, searches: Searches) -> None:
    computers.name_computers(game.seat_list)
    first = open_round(game, fresh_deal(len(game.seat_list), game.rules), searches)
    with transaction.atomic():
        players.lock(player)
        begun = {"status": Game.Status.PLAYING, "started_at": timezone.now()}
        store.save_round(game, first, deal=str(first.deal), **begun)
        Seat.objects.bulk_update(game.seat_list, ["player", "name", "level"])
        release_reservations(game, [seat.pk for seat in game.seat_list])
    alerts.notify_others(game, first, skip=[player.pk])


@transaction.atomic
def _retake_seat(seat: Seat, player: Player) -> None:
    game = seat.game
    players.lock(player)
    store.save(game, **({"moved_at": timezone.now()} if game.turn == seat.index else {}))
    seat.save()
    game.departures.filter(player=player).delete()
    store.add_note(seat, TableEvent.RETAKEN)
    # The result that is on show links to this seat's review.
    on_show = game.rounds.filter(number=game.round_number).exclude(seats__seat=seat).first()
    if on_show:
        store.seat_round(seat, on_show, game.current_round()).save()


def invite(host: Player, plan: TablePlan, searches: Searches) -> Game:
    """Set a table, and keep a seat for each relative in the plan."""
    if not plan.kept_for:  # It may be dealt at once, and computers must think with no lock held.
        return set_table(host, plan, searches)
    with transaction.atomic():
        game = set_table(host, plan, searches)
        _keep_seats(game, host, plan.kept_for)
    return game


def _keep_seats(game: Game, host: Player, kept_for: Sequence[int]) -> None:
    """Reserve each guest's seat through the oldest family that they share with the host."""
    theirs = Membership.objects.filter(player__in=kept_for).values("family")
    shared = Family.objects.filter(
        pk__in=host.memberships.filter(family__in=theirs).values("family")
    )
    places = Membership.objects.filter(family__in=families.lock(shared))
    own = {each.family_id: each for each in places.filter(player=host)}
    guests = {each.player_id: each for each in places.filter(family__in=own).order_by("-family")}
    if not guests.keys() >= set(kept_for):
        raise Refused(Notice.COMPANION_GONE)
    for seat, guest in zip((s for s in game.seat_list if s.is_vacant), kept_for, strict=False):
        place = guests[guest]
        Reservation.objects.create(seat=seat, host=own[place.family_id], guest=place)
        alerts.invite(game, game.people[0].label, guest)


def _reservations_of(player: Player) -> QuerySet[Reservation]:
    """Select the player's reservations, also declined ones, which they may still accept."""
    return Reservation.objects.filter(guest__player=player, seat__game__status=Game.Status.OPEN)


@prepared("seat", "host", "host__player")
def _kept_for(player: Player) -> QuerySet[Reservation]:
    return _reservations_of(player).filter(is_declined=False).order_by("-pk")


def kept_seats(player: Player) -> list[dict[str, object]]:
    """List the address and the host of each seat that awaits the player, the newest first."""
    return [
        {
            "url": reverse("games:reservation", args=[each.seat.game_id]),
            "host": Face.of(each.host.holder),
        }
        for each in _kept_for(player)
    ]


@prepared("seat", "guest", "guest__player")
def _declined(host: Player) -> QuerySet[Reservation]:
    return Reservation.objects.filter(
        host__player=host,
        is_declined=True,
        guest__in=players.visible_places(host),
        seat__game__status=Game.Status.OPEN,
    )


def declined_by_table(host: Player) -> dict[int, list[str]]:
    """Return the names of those who have declined, by the id of the host's open table."""
    own = _declined(host)
    faces, names = faces_of(each.guest.holder for each in own), defaultdict(list)
    for each in own:
        names[each.seat.game_id].append(faces[each.guest.holder.pk].name)
    return names


def reservations_at(game: Game) -> dict[int, Reservation]:
    """Return a game's reservations by the id of their seat."""
    kept = Reservation.objects.filter(seat__game=game).select_related("guest__player")
    return {each.pk: each for each in kept}


def release_reservations(game: Game, seat_ids: Collection[int]) -> None:
    for seat_id, reservation in reservations_at(game).items():
        if seat_id in seat_ids:
            alerts.uninvite(game, reservation.guest.holder.pk)
            reservation.delete()


def decline(player: Player, game_id: int) -> None:
    @transaction.atomic
    def attempt(game: Game) -> None:
        store.save(game)
        if not _reservations_of(player).filter(seat__game=game).update(is_declined=True):
            raise Refused(Notice.NO_RESERVATION)
        alerts.uninvite(game, player.pk)
        alerts.notify_seat(game.people[0], tablemates.said_no([Face.of(player).name]))

    store.retry_if_stale(game_id, attempt)
