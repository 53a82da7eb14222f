"""Coming to a table by the host's invitation."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models import Game, Player, Seat
from games.models.game import new_token
from games.models.queries import load_game
from games.people.searches import Searches
from games.words.company import SEAT_OFFERED
from games.words.names import clean_name
from games.words.notes import Happening
from games.words.notices import Notice, Refused

from . import alerts, computers, names, notes, reservations
from .setup import fresh_deal, opened, require_room
from .sitting import Sitting
from .store import Stale, count_chatter, figures, hold, on_the_latest, save, save_round, update

# A seat that someone holds is theirs until the table has awaited them this long, after the offer.
UNANSWERED_OFFER = timedelta(minutes=15)


class Invitation(NamedTuple):
    game: Game
    token: str
    guest: Player | None = None  # who asks; a seat may be kept for them

    def seat(self) -> Seat:
        """The seat that it gives now. Raises Refused, with the reason, if there is none."""
        game = self.game
        if game.token != self.token:
            offered = (s for s in game.seating if s.token == self.token and s.is_offered)
            if game.status == Game.Status.PLAYING and (seat := next(offered, None)):
                if seat.player_id and not _is_deserted(seat):
                    raise Refused(Notice.SEAT_IN_USE)
                return seat
            raise Refused(Notice.SEAT_TAKEN)
        if game.status == Game.Status.OPEN:
            return self._vacant_seat()
        if game.status == Game.Status.WITHDRAWN:
            raise Refused(Notice.WITHDRAWN)
        raise Refused(
            Notice.TABLE_FULL if game.status == Game.Status.PLAYING else Notice.SEAT_TAKEN
        )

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
        return clean_name(typed, [seat.name for seat in self.game.seating if seat is not own])


def _is_deserted(seat: Seat) -> bool:
    """Out of turn, a player who is present has no reason to look, and so to end the offer."""
    game = seat.game
    offers = game.notes.filter(seat=seat.index, kind=Happening.OFFERED)
    since = max([game.moved_at, *offers.values_list("made_at", flat=True)])
    return game.turn == seat.index and timezone.now() - since >= UNANSWERED_OFFER


def find_invitation(token: str, guest: Player | None = None) -> Invitation | None:
    to_table = Game.objects.by_link().filter(token=token).values_list("pk", flat=True)
    to_seat = Seat.objects.filter(token=token).values_list("game", flat=True)
    game_id = to_table.first() or to_seat.first()
    game = load_game(game_id) if game_id else None
    return Invitation(game, token, guest) if game else None


def find_reserved(game_id: int, guest: Player | None) -> Invitation | None:
    """The same, with a kept seat in place of the link."""
    game = load_game(game_id)
    if not (game and game.token and guest):
        return None
    found = Invitation(game, game.token, guest)
    is_kept = reservations.of_guest(guest).filter(seat__game=game).exists()
    return found if is_kept or found.seats(guest) else None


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
                hold(player)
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
        hold(by)
        begun = {"status": Game.Status.PLAYING, "started_at": timezone.now()}
        save_round(game, first, deal=str(first.deal), **begun)
        Seat.objects.bulk_update(game.seating, ["player", "name", "level"])
        reservations.release(game, [seat.pk for seat in game.seating])
    alerts.tell_the_others(game, first, but=by.pk)


@transaction.atomic
def offer_seat(sitting: Sitting, index: int, on: bool) -> None:
    """For someone who has lost the way to their seat. It ends if they turn up."""
    game = sitting.game
    if not sitting.is_host:
        raise Refused(Notice.HOST_ONLY)
    seat = next((each for each in game.seating if each.index == index), None)
    if seat is None or not can_offer(sitting, seat):
        raise Refused(Notice.NOT_HERE)
    if seat.is_offered != on:
        save(game)
        update(seat, is_offered=on, token=new_token() if on else seat.token)
        if on:
            notes.note(seat, Happening.OFFERED)
        if on and seat.player_id:
            alerts.tell(seat, SEAT_OFFERED)


def show_presence(seat: Seat) -> None:
    """One who comes to the table has not lost it, so the invitation to their seat ends."""
    with suppress(Stale), transaction.atomic():  # if stale, their page will look again
        count_chatter(seat.game)
        update(seat, is_offered=False)
        notes.note(seat, Happening.PRESENT)


def can_offer(sitting: Sitting, seat: Seat) -> bool:
    game = sitting.game
    in_play = game.is_by_link and game.status == Game.Status.PLAYING
    anothers = seat.stand_in or seat.player_id not in (None, sitting.player.pk)
    return in_play and anothers and sitting.is_host


@transaction.atomic
def _retake(seat: Seat, player: Player) -> None:
    game = seat.game
    hold(player)
    save(game, **({"moved_at": timezone.now()} if game.turn == seat.index else {}))
    if not game.seats.filter(pk=seat.pk, is_offered=True).exists():
        raise Stale  # its holder has just turned up
    seat.save()
    game.departures.filter(player=player).delete()
    notes.note(seat, Happening.RETAKEN)
    # The result that is on show links to this seat's review.
    on_show = game.rounds.filter(number=game.round_number).exclude(seats__seat=seat).first()
    if on_show:
        figures(seat, on_show, game.current_round()).save()
