"""A challenge is a finished attempt, reached by a secret that only its player can pass on."""

import secrets
from datetime import date

from django.db import transaction
from django.urls import reverse

from games.models import Player
from games.people.searches import Searches
from games.tables.store import hold, update
from games.words.names import clean_name

from . import attempts, sharing
from .models import Attempt, Signature

NAMELESS = "En, du kender,"


def address_of(attempt: Attempt) -> str:
    if not attempt.token:
        tokenless = Attempt.objects.filter(pk=attempt.pk, token=None)
        tokenless.update(token=secrets.token_hex(8))  # no sign that a chat could cut off
        attempt.token = (
            Attempt.objects.filter(pk=attempt.pk).values_list("token", flat=True).first()
        )
    return reverse("daily:challenge", args=[attempt.token])


def find(token: str) -> Attempt | None:
    if not token:
        return None
    return (
        Attempt.objects.select_related("seat__game", "player__signature")
        .filter(token=token)
        .first()
    )


def withdraw(player: Player) -> None:
    """Every link that the player has passed on. Their results get new ones when next shown."""
    player.attempts.exclude(token=None).update(token=None)


def headline(challenge: Attempt) -> str:
    return f"{name_of(challenge.player) or NAMELESS} {sharing.verdict(challenge)}."


def take_up(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """The player's first go at that day, begun if need be. The challenger learns nothing."""
    attempt = first_go(player, challenge.day) or attempts.start(player, challenge.day, searches)
    if challenge.player_id != player.pk:
        update(attempt, challenged_by=challenge.token)
    return attempt


def first_go(player: Player | None, day: date) -> Attempt | None:
    return attempts.first_goes(player).filter(day=day).first() if player else None


def name_of(player: Player | None) -> str:
    signature = getattr(player, "signature", None)
    return signature.name if signature else ""


@transaction.atomic
def sign(player: Player, typed: str) -> None:
    """Blank takes the name off. Raises BadName."""
    hold(player)
    if typed.strip():
        Signature.objects.update_or_create(player=player, defaults={"name": clean_name(typed)})
    else:
        Signature.objects.filter(player=player).delete()
