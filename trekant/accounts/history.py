"""A player's whole history: moved to an account, exported or erased."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.db import transaction

from daily import attempts, challenges, companions
from daily.merging import merge as merge_days
from games.engine.record_files import EXPORT_FORMAT
from games.models import Player
from games.models.player import SWITCHES
from games.models.variant import exported_variant
from games.push import subscriptions
from games.study import retries
from games.study.puzzles import progress
from games.tables.export import export_seat, exportable
from games.tables.leaving import forget, leave_the_others
from games.tables.merging import move_seats
from games.tables.starting import current_match

from . import merge_news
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


def export(player: Player | None, user: User | None) -> dict[str, Any]:
    account = settings = None
    games = []
    if user:
        account = {"name": user.display_name, "created_at": user.created_at}
        account["last_login"] = user.last_login
    if player:
        fields = ("opponents", "level", "last_played", "name", *SWITCHES)
        settings = {field: getattr(player, field) for field in fields}
        settings |= exported_variant(player.target, player.house_rules)
        games = _export_games(player)
    return {
        "format": EXPORT_FORMAT,
        "account": account,
        "settings": settings,
        "games": games,
        "puzzles": progress.exported(player) if player else [],
        "corrected_mistakes": retries.exported(player) if player else [],
        "daily": _export_daily(player) if player else None,
        "push_subscriptions": subscriptions.exported(player) if player else [],
    }


def _export_daily(player: Player) -> dict[str, Any]:
    return {"name": challenges.name_of(player), "companions": companions.exported(player)}


def _export_games(player: Player) -> list[dict[str, Any]]:
    as_match = {"kind": "match", "day": None, "late": False}
    by_seat = {
        each.seat_id: {
            "kind": "practice" if each.practice else "daily",
            "day": each.day,
            "late": each.late,
            "set_aside": each.set_aside,
            "challenge": each.token,
        }
        for each in player.attempts.all()
    }
    return [{**by_seat.get(seat.pk, as_match), **export_seat(seat)} for seat in exportable(player)]


def erase(player: Player | None, user: User | None) -> None:
    if player:
        leave_the_others([player.pk])  # first, since the computers that take over may think
    _delete(player, user)


@transaction.atomic
def _delete(player: Player | None, user: User | None) -> None:
    """Locked and read again, since a game that starts meanwhile must wait or go with the rest."""
    locked = Player.objects.select_for_update(no_key=True)
    if user:
        list(User.objects.select_for_update().filter(pk=user.pk))
        player = locked.filter(user=user).first()
    elif player:
        player = locked.filter(pk=player.pk, user=None).first()
    if player:
        attempts.withdraw_all(player)
        forget(player)
        player.delete()
    if user:
        forget_failed_logins(username=user.username)
        user.delete()
