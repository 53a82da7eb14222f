"""Coming to a table: by the host's invitation, or back to one's own seat from a computer."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models import Departure, Game, Player, Seat
from games.models.queries import load_game
from games.people import players
from games.people.searches import Searches
from games.words.names import clean_name
from games.words.notes import Happening
from games.words.notices import Notice, Refused

from . import alerts, computers, names, notes, reservations
from .setup import fresh_deal, opened, require_room
from .sitting import Sitting
from .store import figures, on_the_latest, save, save_round


class Invitation(NamedTuple):
    game: Game
    guest: Player | None  # who asks; a seat may be kept for them

    def seat(self) -> Seat:
        """The seat that it gives now. Raises Refused, with the reason, if there is none."""
        game = self.game
        if game.status == Game.Status.OPEN:
            return self._vacant_seat()
        if game.status == Game.Status.WITHDRAWN:
            raise Refused(Notice.WITHDRAWN)
        is_playing = game.status == Game.Status.PLAYING
        if not (departure := self.departure()):
            raise Refused(Notice.TABLE_FULL if is_playing else Notice.SEAT_TAKEN)
        # Once tiles are dealt, a seat goes to nobody but the person that it was taken from.
        for seat in game.seating:
            if is_playing and seat.index == departure.seat and seat.stand_in:
                return seat
        raise Refused(Notice.NO_WAY_BACK)

    def departure(self) -> Departure | None:
        return self.guest.departures.filter(game=self.game).first() if self.guest else None

    def _vacant_seat(self) -> Seat:
        kept = reservations.at_table(self.game)
        vacant = [(seat, kept.get(seat.pk)) for seat in self.game.seating if seat.is_vacant]
        own = [seat for seat, each in vacant if each and each.guest.player == self.guest]
        free = [seat for seat, each in vacant if not each or each.is_declined]
        if not own + free:
            raise Refused(Notice.SEATS_KEPT)
        return (own + free)[0]

    def seats(self, player: Player | None) -> bool:
        """Whether the player sits there already."""
        return player is not None and any(seat.player_id == player.pk for seat in self.game.people)

    def clean_name(self, typed: str) -> str:
        own = self.seat()
        seated = [seat.name for seat in self.game.seating if seat is not own]
        awaited = [
            each.guest.holder.name
            for each in reservations.at_table(self.game).values()
            if not each.is_declined and each.guest.player != self.guest
        ]
        return clean_name(typed, seated + awaited)


def find_invitation(token: str, guest: Player | None) -> Invitation | None:
    game_id = Game.objects.by_link().filter(token=token).values_list("pk", flat=True).first()
    game = load_game(game_id) if game_id else None
    return Invitation(game, guest) if game else None


def find_reserved(game_id: int, guest: Player | None) -> Invitation | None:
    """The same for someone who needs no link, since a seat is kept for them or has been theirs."""
    if not (guest and (game := load_game(game_id))):
        return None
    found = Invitation(game, guest)
    is_kept = reservations.of_guest(guest).filter(seat__game=game).exists()
    return found if is_kept or found.seats(guest) or found.departure() else None


def accept(invitation: Invitation, player: Player, typed_name: str, searches: Searches) -> None:
    """Raises Refused or BadName. Of two who want the last seat, the later is refused."""

    def sit_down(game: Game) -> None:
        latest = invitation._replace(game=game, guest=player)
        if latest.seats(player):
            return
        seat, name = latest.seat(), latest.clean_name(typed_name)
        require_room(player)
        seat.change_hands(player, name)
        if game.has_begun:
            _retake(seat, player)
        elif any(each.is_vacant for each in game.seating):
            with transaction.atomic():
                players.hold(player)
                save(game)
                seat.save()
                reservations.release(game, [seat.pk])
        else:
            _begin(game, player, searches)
        names.adopt(player, name)

    on_the_latest(invitation.game.pk, sit_down)


def start_now(sitting: Sitting, searches: Searches) -> None:
    game = sitting.game
    if not sitting.is_host:
        raise Refused(Notice.HOST_ONLY)
    if game.status == Game.Status.OPEN:
        for seat in game.seating:
            if seat.is_vacant:
                seat.level = computers.STAND_IN
        _begin(game, sitting.player, searches)


def _begin(game: Game, by: Player, searches: Searches) -> None:
    computers.name_computers(game.seating)
    first = opened(game, fresh_deal(len(game.seating), game.rules), searches)
    with transaction.atomic():
        players.hold(by)
        begun = {"status": Game.Status.PLAYING, "started_at": timezone.now()}
        save_round(game, first, deal=str(first.deal), **begun)
        Seat.objects.bulk_update(game.seating, ["player", "name", "level"])
        reservations.release(game, [seat.pk for seat in game.seating])
    alerts.tell_the_others(game, first, but=[by.pk])


@transaction.atomic
def _retake(seat: Seat, player: Player) -> None:
    game = seat.game
    players.hold(player)
    save(game, **({"moved_at": timezone.now()} if game.turn == seat.index else {}))
    seat.save()
    game.departures.filter(player=player).delete()
    notes.note(seat, Happening.RETAKEN)
    # The result that is on show links to this seat's review.
    on_show = game.rounds.filter(number=game.round_number).exclude(seats__seat=seat).first()
    if on_show:
        figures(seat, on_show, game.current_round()).save()
