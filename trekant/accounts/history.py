"""A player's whole history: moved to an account, or erased."""

from django.db import transaction

from daily import attempts
from daily.merges import merge as merge_days
from games.models import Player
from games.people.searches import Searches
from games.push import subscriptions
from games.study.puzzles import progress
from games.tables.seats import delete_old_games, forget_all, leave_the_others
from games.tables.solo import current_match
from games.tables.store import move_seats

from . import lockouts, merge_news
from .models import User


@transaction.atomic
def adopt(guest: Player, user: User) -> None:
    """Give a guest's games to an account, which keeps all of its own."""
    # Not the key: a rematch that holds a game's lock needs it, and we are about to wait for that.
    locked = Player.objects.select_for_update(no_key=True)
    owner = locked.filter(user=user).first()
    if not locked.filter(pk=guest.pk, user=None).exists():
        return  # a resent form has done it already
    if owner is None:
        locked.filter(pk=guest.pk).update(user=user, guest_key=None)
        return
    shown = current_match(guest), current_match(owner)
    set_aside = merge_days(guest, owner)
    move_seats(guest, owner)
    merge_news.keep(user, set_aside, *shown, now_shown=current_match(owner))
    subscriptions.hand_over(guest, owner)
    progress.hand_over(guest, owner)
    guest.delete()


def clear_the_way(player: Player | None, searches: Searches) -> None:
    """The slow part of an erasure, in short transactions so that nobody else waits for it."""
    if player:
        leave_the_others([player.pk], searches)  # the computers that take over may think
        delete_old_games([player.pk])


@transaction.atomic
def erase(player: Player | None, user: User | None, searches: Searches) -> bool:
    """Locked and read again, since a game that starts meanwhile must wait or go with the rest.

    False if there was nothing left to erase.
    """
    locked = Player.objects.select_for_update(no_key=True)
    if user:
        user = User.objects.select_for_update().filter(pk=user.pk).first()
        player = locked.filter(user=user).first() if user else None
    elif player:
        player = locked.filter(pk=player.pk, user=None).first()
    if player:
        attempts.withdraw_all(player)
        forget_all([player.pk], searches)
        player.delete()
    if user:
        lockouts.forget_failures(user)
        user.delete()
    return bool(player or user)
