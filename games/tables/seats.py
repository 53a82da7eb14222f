"""Seats that people give up: by choice, by long silence, or with all their data."""

import time
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import DamagedGame, Departure, Game, Player, Seat
from games.people.searches import Searches
from games.words.company import no_to_a_rematch
from games.words.names import stand_in_name
from games.words.notes import PHRASES, Happening
from games.words.notices import Notice, Refused
from games.words.viewer import FORMER

from . import alerts, computers, notes, reservations
from .sitting import Sitting
from .store import give_up, lock_games_of, on_the_latest, save, save_round

DELETED_AT_ONCE = 200
BREATHER = 0.03  # seconds; SQLite's waiting writers only look now and then


def leave(sitting: Sitting, searches: Searches) -> None:
    """A game lasts while any person sits at it."""
    game = sitting.game
    if not game.is_together or game.status not in (Game.Status.OPEN, Game.Status.PLAYING):
        raise Refused(Notice.NOT_HERE)
    if game.status == Game.Status.OPEN and sitting.is_host:
        with transaction.atomic():
            save(game, status=Game.Status.WITHDRAWN, ended_at=timezone.now())
            reservations.release(game, [seat.pk for seat in game.seating])
    elif _ends_a_rematch(sitting):
        _call_off(sitting)
    elif len(sitting.held) == len(game.people):
        save(game, status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    else:
        _release(game, sitting.held, Happening.LEFT, searches)


def _ends_a_rematch(sitting: Sitting) -> bool:
    """A rematch is off when it would leave one person, and the two have not both said yes."""
    people = sitting.game.people
    return len(people) - len(sitting.held) <= 1 and any(seat.is_unanswered for seat in people)


@transaction.atomic
def _call_off(sitting: Sitting) -> None:
    """The result of the match before tells who said no."""
    game, own = sitting.game, sitting.own[0]
    for earlier in Game.objects.filter(rematch=game).select_for_update():
        notes.note(earlier.seating[own.index], Happening.DECLINED)
    save(game, status=Game.Status.WITHDRAWN, ended_at=timezone.now(), turn=None)
    for seat in game.people:
        if seat not in sitting.held:
            alerts.tell(seat, no_to_a_rematch(own.label))


def replace(sitting: Sitting, index: int, searches: Searches) -> None:
    absent = sitting.absent_seat
    if absent and absent.index == index:
        theirs = [seat for seat in sitting.game.people if seat.player_id == absent.player_id]
        _release(sitting.game, theirs, Happening.REPLACED, searches)
    elif not any(seat.stand_in and seat.index == index for seat in sitting.game.seating):
        raise Refused(Notice.NOT_ABSENT)


def erase(player: Player) -> None:
    """With their games locked, take the person's name off them, and end what they play alone."""
    player.seats.exclude(name="").update(name=FORMER)
    give_up(Game.objects.of(player).alone())


def delete_with_games(player: Player, searches: Searches) -> None:
    """Delete an erased person in short steps. It can be begun again, and two can do it at once."""
    row = Player.objects.filter(pk=player.pk, is_erased=True).select_for_update(no_key=True)
    alone = Game.objects.of(player).alone().values_list("pk", flat=True)
    _leave_the_others(player, searches)  # with no lock held, since the computers may think
    while True:
        with transaction.atomic():
            if not row.first():
                return
            batch = list(alone[:DELETED_AT_ONCE])
            Game.objects.filter(pk__in=batch).delete()
            if len(batch) < DELETED_AT_ONCE:
                lock_games_of([player.pk])  # or a guest could sit down at a game that is to go
                _leave_the_others(player, searches)
                Game.objects.of(player).delete()
                Player.objects.filter(pk=player.pk).delete()
                return
        time.sleep(BREATHER)


def _leave_the_others(player: Player, searches: Searches) -> None:
    """Give up every seat at a game where someone else sits."""
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False)
    while seat := player.seats.filter(Exists(others.exclude(player=player))).first():
        with suppress(Refused):  # the game has changed or gone, so ask again
            on_the_latest(seat.game_id, partial(_leave_for_good, player, searches))


def _leave_for_good(player: Player, searches: Searches, game: Game) -> None:
    going = [seat for seat in game.people if seat.player_id == player.pk]
    if 0 < len(going) < len(game.people):
        _release(game, going, Happening.LEFT, searches)


def _release(game: Game, seats: list[Seat], why: Happening, searches: Searches) -> None:
    """Before the deal the seats fall vacant, and in play computers take them and play on.

    An ended match stays as it was played, and only loses the names.
    """
    withdrawn = game.status == Game.Status.OPEN and game.people[0] in seats
    in_play = game.status == Game.Status.PLAYING
    was_replaced = why is Happening.REPLACED
    # A person's first seat is their own. One who says no to a rematch leaves nothing behind.
    departures = {
        seat.player_id: Departure(
            game=game,
            player_id=seat.player_id,
            seat=seat.index,
            was_replaced=was_replaced,
            had_joined=not seat.is_unanswered,
        )
        for seat in reversed(seats)
        if seat.player_id and in_play and (was_replaced or not seat.is_unanswered)
    }
    played = None
    if any(seat.index == game.turn for seat in seats):
        with suppress(DamagedGame):
            played = game.current_round()
    for seat in seats:
        if in_play:
            seat.change_hands(None, stand_in_name(seat.index), computers.STAND_IN)
        else:
            seat.change_hands(None, FORMER if game.has_begun else "")
    if played:
        computers.play_up_to_a_person(game, played, game.round_number, searches)

    closed = {"status": Game.Status.WITHDRAWN, "ended_at": timezone.now()} if withdrawn else {}
    with transaction.atomic():
        save(game, **closed)
        for seat in seats:
            seat.save()
            seat.rounds.all().delete()
            game.notes.filter(seat=seat.index, kind__in=[*PHRASES, Happening.TIP]).delete()
            if in_play:
                notes.note(seat, why)
        Departure.objects.bulk_create(departures.values())
        if played:
            save_round(game, played)
    if played:
        alerts.tell_the_others(game, played)
