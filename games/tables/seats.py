"""Seats that people give up: by choice, by long silence, or with all their data."""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import DamagedGame, Game, Player, Seat
from games.people.searches import Searches
from games.words.names import stand_in_name
from games.words.notes import PHRASES, Happening
from games.words.notices import Notice, Refused
from games.words.viewer import FORMER

from . import alerts, computers, notes, reservations
from .sitting import Sitting
from .store import lock_games_of, on_the_latest, save, save_round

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
    elif len(sitting.held) == len(game.people):
        save(game, status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    else:
        _release(game, sitting.held, Happening.LEFT, searches)


def replace(sitting: Sitting, index: int, searches: Searches) -> None:
    absent = sitting.absent_seat
    if absent and absent.index == index:
        _release(sitting.game, [absent], Happening.REPLACED, searches)
    elif not any(seat.stand_in and seat.index == index for seat in sitting.game.seating):
        raise Refused(Notice.NOT_ABSENT)


def leave_the_others(player_ids: Collection[int], searches: Searches) -> None:
    """Give up every seat at a game where someone else sits. Best called outside a transaction."""
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False)
    shared = Seat.objects.filter(Exists(others.exclude(player__in=player_ids)))
    while seat := shared.filter(player__in=player_ids).first():
        with suppress(Refused):  # the game has changed or gone, so ask again
            on_the_latest(seat.game_id, partial(_leave_for_good, player_ids, searches))


def delete_old_games(player_ids: Collection[int]) -> None:
    """Those against computers that ended days ago, and so count for nothing that is still open."""
    old = Game.objects.alone().filter(
        seats__player__in=player_ids, ended_at__lt=timezone.now() - timedelta(days=3)
    )
    ids = list(old.values_list("pk", flat=True))
    for start in range(0, len(ids), DELETED_AT_ONCE):
        with transaction.atomic():
            Game.objects.filter(pk__in=ids[start : start + DELETED_AT_ONCE]).delete()
        time.sleep(BREATHER)


@transaction.atomic
def forget_all(player_ids: Collection[int], searches: Searches) -> None:
    """Free these players of their seats, so that they can be deleted in the same transaction."""
    list(Player.objects.filter(pk__in=player_ids).select_for_update(no_key=True).values_list("pk"))
    lock_games_of(player_ids)  # or a guest could sit down at a game that is about to go
    leave_the_others(player_ids, searches)
    Game.objects.filter(seats__player__in=player_ids).delete()


def _leave_for_good(player_ids: Collection[int], searches: Searches, game: Game) -> None:
    going = [seat for seat in game.people if seat.player_id in player_ids]
    if 0 < len(going) < len(game.people):
        _release(game, going, Happening.LEFT, searches)


def _release(game: Game, seats: list[Seat], why: Happening, searches: Searches) -> None:
    """Before the deal the seats fall vacant, and in play computers take them and play on.

    An ended match stays as it was played, and only loses the names.
    """
    withdrawn = game.status == Game.Status.OPEN and game.people[0] in seats
    in_play, leavers = game.status == Game.Status.PLAYING, {s.player_id for s in seats}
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
        for leaver in filter(None, leavers if in_play else ()):
            game.departures.create(player_id=leaver)
        if played:
            save_round(game, played)
    if played:
        alerts.tell_the_others(game, played, but=None)
