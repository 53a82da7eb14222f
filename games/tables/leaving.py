"""People who go: by choice, by long silence, or with all their data."""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import DamagedGame, Game, Player, Seat
from games.models.game import FAMILY_MODES
from games.words.notes import PHRASES, Happening
from games.words.notices import Notice

from . import alerts, computers, remarks
from .refusals import Refused
from .saving import lock_games_of, on_the_latest, save, save_round
from .sitting import Sitting

LONG_SILENCE = timedelta(days=3)
DELETED_AT_ONCE = 200
BREATHER = 0.03  # seconds; SQLite's waiting writers only look now and then


def leave(sitting: Sitting) -> None:
    """A game lasts while any person sits at it."""
    game = sitting.game
    if not game.is_family or game.status not in (Game.Status.OPEN, Game.Status.PLAYING):
        raise Refused(Notice.NOT_HERE)
    if game.status == Game.Status.OPEN and sitting.is_host:
        save(game, status=Game.Status.WITHDRAWN, ended_at=timezone.now())
    elif len(sitting.held) == len(game.people):
        save(game, status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None)
    else:
        _release(game, sitting.held, Happening.LEFT)


def has_been_left(game_id: int) -> bool:
    """By anyone. Nothing is kept of who it was."""
    tables = Game.objects.filter(pk=game_id, mode__in=FAMILY_MODES)
    closed_or_open = ~Q(status__in=[Game.Status.PLAYING, Game.Status.FINISHED])
    return tables.filter(closed_or_open | Q(notes__kind=Happening.LEFT)).exists()


def absent_seat(sitting: Sitting) -> Seat | None:
    """The person whom the others have awaited for too long."""
    game = sitting.game
    if game.turn is None or sitting.has_turn or timezone.now() - game.moved_at < LONG_SILENCE:
        return None
    return game.seating[game.turn]


def replace(sitting: Sitting, index: int) -> None:
    absent = absent_seat(sitting)
    if absent and absent.index == index:
        _release(sitting.game, [absent], Happening.REPLACED)
    elif not any(seat.stand_in and seat.index == index for seat in sitting.game.seating):
        raise Refused(Notice.NOT_ABSENT)


def leave_the_others(player_ids: Collection[int]) -> None:
    """Give up every seat at a game where someone else sits. Best called outside a transaction."""
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False)
    shared = Seat.objects.filter(Exists(others.exclude(player__in=player_ids)))
    while seat := shared.filter(player__in=player_ids).first():
        with suppress(Refused):  # the game has changed or gone, so ask again
            on_the_latest(seat.game_id, partial(_leave_for_good, player_ids))


def delete_old_games(player_ids: Collection[int]) -> None:
    """Those against computers that ended days ago, and so count for nothing that is still open."""
    old = Seat.objects.filter(
        player__in=player_ids,
        game__mode__in=[Game.Mode.SOLO, Game.Mode.SET],
        game__ended_at__lt=timezone.now() - timedelta(days=3),
    )
    ids = list(old.values_list("game", flat=True))
    for start in range(0, len(ids), DELETED_AT_ONCE):
        with transaction.atomic():
            Game.objects.filter(pk__in=ids[start : start + DELETED_AT_ONCE]).delete()
        time.sleep(BREATHER)


def forget(player: Player) -> None:
    forget_all([player.pk])


@transaction.atomic
def forget_all(player_ids: Collection[int]) -> None:
    """Free these players of their seats, so that they can be deleted in the same transaction."""
    list(Player.objects.filter(pk__in=player_ids).select_for_update(no_key=True).values_list("pk"))
    lock_games_of(player_ids)  # or a guest could sit down at a game that is about to go
    leave_the_others(player_ids)
    Game.objects.filter(seats__player__in=player_ids).delete()


def _leave_for_good(player_ids: Collection[int], game: Game) -> None:
    going = [seat for seat in game.people if seat.player_id in player_ids]
    if 0 < len(going) < len(game.people):
        _release(game, going, Happening.LEFT)


def _release(game: Game, seats: list[Seat], why: Happening) -> None:
    """Before the deal the seats fall vacant. After it computers take them, and play on."""
    withdrawn = game.status == Game.Status.OPEN and game.people[0] in seats
    played = None
    if any(seat.index == game.turn for seat in seats):
        with suppress(DamagedGame):
            played = game.current_round()
    for seat in seats:
        seat.player, seat.name, seat.tip, seat.lingers = None, "", "", False
        seat.occupant += 1
        if game.has_begun:
            seat.level, seat.stand_in = computers.STAND_IN, True
    if game.has_begun:
        computers.name_computers(game.seating)
    if played:
        computers.play_up_to_a_person(game, played, game.round_number)

    closed = {"status": Game.Status.WITHDRAWN, "ended_at": timezone.now()} if withdrawn else {}
    with transaction.atomic():
        save(game, **closed)
        for seat in seats:
            seat.save()
            seat.rounds.all().delete()
            game.notes.filter(seat=seat.index, kind__in=[*PHRASES, Happening.TIP]).delete()
            if game.has_begun:
                remarks.note(seat, why)
        if played:
            save_round(game, played)
    if played:
        alerts.tell_the_others(game, played, but=None)
