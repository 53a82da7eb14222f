"""A player's whole history: moved to an account, exported or erased."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.db import transaction

from daily import attempts
from games.export import export_game
from games.models import Player

from .models import User

EXPORT_FORMAT = "trekantdomino-export/1"


@transaction.atomic
def adopt(guest: Player, user: User) -> None:
    """Give a guest's games to an account, which keeps all of its own."""
    locked = Player.objects.select_for_update()
    owner = locked.filter(user=user).first()
    if not locked.filter(pk=guest.pk, user=None).exists():
        return  # a resent form has done it already
    if owner is None:
        locked.filter(pk=guest.pk).update(user=user, guest_key=None)
        return
    attempts.keep_the_first(guest, owner)
    guest.games.update(player=owner)
    guest.delete()


def export(player: Player | None, user: User | None) -> dict[str, Any]:
    account = settings = None
    games = []
    if user:
        account = {"name": user.display_name, "created_at": user.created_at}
        account["last_login"] = user.last_login
    if player:
        fields = ("opponents", "level", "confirm_moves", "letter_keys", "last_played")
        settings = {field: getattr(player, field) for field in fields}
        stored = player.games.order_by("started_at").prefetch_related("rounds")
        games = [export_game(game) for game in stored.iterator(chunk_size=200)]
    return {"format": EXPORT_FORMAT, "account": account, "settings": settings, "games": games}


@transaction.atomic
def erase(player: Player | None, user: User | None) -> None:
    if player:
        attempts.withdraw_all(player)
        player.delete()
    if user:
        forget_failed_logins(username=user.username)
        user.delete()
