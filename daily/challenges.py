"""A challenge is a finished attempt, reached by a secret that only its player can pass on."""

from datetime import date

from django.db.models import Q
from django.urls import reverse

from games.models import Player
from games.people.searches import Searches
from games.tables.store import update

from . import attempts, share_texts
from .models import Attempt, Companion, new_challenge_token

NAMELESS = "En, du kender,"


def address_of(attempt: Attempt) -> str:
    return reverse("daily:challenge", args=[attempt.token])


def find(token: str) -> Attempt | None:
    if not token:
        return None
    return Attempt.objects.select_related("seat__game", "player").filter(token=token).first()


def are_parted(one_id: int, other_id: int) -> bool:
    """Once either has removed the other, neither sees anything of the other, by any link."""
    pair = Q(player=one_id, other=other_id) | Q(player=other_id, other=one_id)
    return Companion.objects.filter(pair, removed=True).exists()


def leading_to(attempt: Attempt) -> Attempt | None:
    """The challenge that the player took up, while they may still see it."""
    found = find(attempt.challenged_by)
    return None if found is None or are_parted(found.player_id, attempt.player_id) else found


def withdraw(player: Player) -> None:
    """Every link that the player has passed on stops working, and their results get new ones."""
    results = list(player.attempts.exclude(token=None).only("player"))
    for each in results:
        each.token = new_challenge_token()
    Attempt.objects.bulk_update(results, ["token"], batch_size=500)


def headline(challenge: Attempt) -> str:
    return f"{challenge.player.name or NAMELESS} {share_texts.verdict(challenge)}."


def take_up(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """The player's first go at that day, begun if need be. The challenger learns nothing."""
    attempt = first_go(player, challenge.day) or attempts.start(player, challenge.day, searches)
    if challenge.player_id != player.pk:
        update(attempt, challenged_by=challenge.token)
    return attempt


def first_go(player: Player | None, day: date) -> Attempt | None:
    return attempts.first_goes(player).filter(day=day).first() if player else None
