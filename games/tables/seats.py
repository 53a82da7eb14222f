"""People leave their seats here, by choice, by long silence or by erasure, and rename them."""

import time
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games.models import Departure, Game, Player, Seat
from games.models.game import UNDER_WAY
from games.people import players
from games.people.searches import Searches
from games.words.names import FORMER, is_among, stand_in_name
from games.words.notices import Notice, Refused
from games.words.tablemates import PHRASES, TableEvent, no_to_a_rematch

from . import alerts, computers, invitations, store
from .point_of_view import PointOfView

DELETED_AT_ONCE = 200
_PAUSE = 0.03  # seconds; SQLite's waiting writers only look now and then


def leave(pov: PointOfView, searches: Searches) -> None:
    """Give up the seats that this device holds. A game lasts while any person sits at it."""
    game = pov.game
    if not game.is_together or game.status not in UNDER_WAY:
        raise Refused(Notice.NOT_HERE)
    if game.status == Game.Status.OPEN and pov.is_host:
        with transaction.atomic():
            store.save(game, status=Game.Status.WITHDRAWN, ended_at=timezone.now())
            invitations.release_reservations(game, [seat.pk for seat in game.seat_list])
    elif _calls_off_rematch(pov):
        _call_off_rematch(pov)
    elif len(pov.held) == len(game.people):
        store.save(game, status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    else:
        _release(game, pov.held, TableEvent.LEFT, searches)


def _calls_off_rematch(pov: PointOfView) -> bool:
    """Tell whether leaving would leave one person in a rematch that not all have accepted."""
    people = pov.game.people
    return len(people) - len(pov.held) <= 1 and any(seat.is_unanswered for seat in people)


@transaction.atomic
def _call_off_rematch(pov: PointOfView) -> None:
    """Withdraw the rematch, and note who declined in the log of the match before it."""
    game, own = pov.game, pov.own[0]
    for earlier in Game.objects.filter(rematch=game).select_for_update():
        store.add_note(earlier.seat_list[own.index], TableEvent.DECLINED)
    store.save(game, status=Game.Status.WITHDRAWN, ended_at=timezone.now(), turn=None)
    for seat in game.people:
        if seat not in pov.held:
            alerts.notify_seat(seat, no_to_a_rematch(own.label))


def replace(pov: PointOfView, index: int, searches: Searches) -> None:
    """Give an absent person's seats to computers."""
    absent = pov.absent_seat
    if absent and absent.index == index:
        theirs = [seat for seat in pov.game.people if seat.player_id == absent.player_id]
        _release(pov.game, theirs, TableEvent.REPLACED, searches)
    elif not any(seat.stand_in and seat.index == index for seat in pov.game.seat_list):
        raise Refused(Notice.NOT_ABSENT)


def _release(game: Game, seats: list[Seat], why: TableEvent, searches: Searches) -> None:
    """Take these seats from their people.

    Before the deal the seats fall vacant, and in play computers take them and play on.
    An ended match stays as it was played, and only loses the names.
    """
    withdrawn = game.status == Game.Status.OPEN and game.people[0] in seats
    in_play = game.status == Game.Status.PLAYING
    was_replaced = why is TableEvent.REPLACED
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
    has_turn = any(seat.index == game.turn for seat in seats)
    played = game.current_round() if has_turn and not game.is_damaged else None
    for seat in seats:
        if in_play:
            seat.change_hands(None, stand_in_name(seat.index), computers.STAND_IN)
        else:
            seat.change_hands(None, FORMER if game.has_begun else "")
    if played:
        computers.play_their_turns(game, played, game.round_number, searches)

    closed = {"status": Game.Status.WITHDRAWN, "ended_at": timezone.now()} if withdrawn else {}
    with transaction.atomic():
        store.save(game, **closed)
        for seat in seats:
            seat.save()
            seat.rounds.all().delete()
            game.notes.filter(seat=seat.index, kind__in=[*PHRASES, TableEvent.TIP]).delete()
            if in_play:
                store.add_note(seat, why)
        Departure.objects.bulk_create(departures.values())
        if played:
            store.save_round(game, played)
    if played:
        alerts.notify_others(game, played)


def erase(player: Player) -> None:
    """Take the person's name off their games, and end their solo games. The caller locks them."""
    player.seats.exclude(name="").update(name=FORMER)
    store.give_up(Game.objects.of(player).alone())


def delete_with_games(player: Player, searches: Searches) -> None:
    """Delete an erased person in short steps. It can be begun again, and two can do it at once."""
    row = Player.objects.filter(pk=player.pk, is_erased=True).select_for_update(no_key=True)
    alone = Game.objects.of(player).alone().values_list("pk", flat=True)
    _leave_shared_games(player, searches)  # No lock is held, since the computers may think.
    while True:
        with transaction.atomic():
            if not row.first():
                return
            batch = list(alone[:DELETED_AT_ONCE])
            Game.objects.filter(pk__in=batch).delete()
            if len(batch) < DELETED_AT_ONCE:
                store.lock_games_of([player.pk])  # No guest may sit down at a game that is to go.
                _leave_shared_games(player, searches)
                Game.objects.of(player).delete()
                Player.objects.filter(pk=player.pk).delete()
                return
        time.sleep(_PAUSE)


def _leave_shared_games(player: Player, searches: Searches) -> None:
    """Give up every seat at a game where someone else sits."""
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False)
    while seat := player.seats.filter(Exists(others.exclude(player=player))).first():
        with suppress(Refused):  # The game has changed or gone, so the loop looks again.
            store.retry_if_stale(seat.game_id, partial(_leave_for_good, player, searches))


def _leave_for_good(player: Player, searches: Searches, game: Game) -> None:
    leaving = [seat for seat in game.people if seat.player_id == player.pk]
    if 0 < len(leaving) < len(game.people):
        _release(game, leaving, TableEvent.LEFT, searches)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """Rename a player and their seats, or raise Refused if the player is gone.

    The caller has checked that `name` is clean and free.
    """
    players.lock(player)
    player.refresh_from_db(fields=["name"])
    rename_seats(player, name)
    store.update(player, name=name)


def rename_seats(player: Player, name: str) -> None:
    """Rename a player's seats, inside the caller's transaction.

    A seat keeps its name if that was typed for it, or if the new one would clash at its table.
    """
    if not player.name or player.name == name:
        return
    store.lock_games_of([player.pk])
    named = player.seats.filter(name=player.name)
    others = Seat.objects.filter(game__in=named.values("game")).exclude(pk__in=named)
    clashes = [
        each for each in set(others.values_list("name", flat=True)) if is_among(name, [each])
    ]
    free = named.exclude(game__in=others.filter(name__in=clashes).values("game"))
    tables = Game.objects.filter(pk__in=free.values("game"))
    # An open table gets a new version, so that a seating in flight cannot write the old name back.
    store.save_each(tables.filter(status=Game.Status.OPEN))
    tables.filter(status=Game.Status.PLAYING).update(chatter=F("chatter") + 1)
    free.update(name=name)
