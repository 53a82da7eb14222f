"""A challenge is a finished attempt, reached by a secret that only its player can pass on."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.urls import reverse

from games.models import Player
from games.people.faces import name_beside_ida
from games.people.searches import Searches
from games.tables.store import update

from . import attempts, share_texts
from .models import Attempt, new_challenge_token

NAMELESS = "En, du kender,"


def address_of(attempt: Attempt) -> str:
    return reverse("daily:challenge", args=[attempt.token])


def find(token: str) -> Attempt | None:
    if not token:
        return None
    return Attempt.objects.select_related("seat__game", "player").filter(token=token).first()


def leading_to(attempt: Attempt) -> Attempt | None:
    """The challenge that the player took up, unless it has been withdrawn."""
    return find(attempt.challenged_by)


@transaction.atomic
def part(player_id: int, others: Collection[int]) -> None:
    """The challenges that passed between them get new links, which everyone else follows."""
    for senders, takers in (([player_id], others), (others, [player_id])):
        taken = Attempt.objects.filter(player__in=takers).values("challenged_by")
        for each in Attempt.objects.filter(player__in=senders, token__in=taken):
            followers = Attempt.objects.filter(challenged_by=each.token).exclude(player__in=takers)
            update(each, token=new_challenge_token())
            followers.update(challenged_by=each.token)


def withdraw(player: Player) -> None:
    """Every link that the player has passed on stops working, and their results get new ones."""
    results = list(player.attempts.exclude(token=None).only("player"))
    for each in results:
        each.token = new_challenge_token()
    Attempt.objects.bulk_update(results, ["token"], batch_size=500)


def headline(challenge: Attempt) -> str:
    return f"{name_beside_ida(challenge.player) or NAMELESS} {share_texts.verdict(challenge)}."


def take_up(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """The player's first go at that day, begun if need be. The challenger learns nothing."""
    attempt = first_go(player, challenge.day) or attempts.start(player, challenge.day, searches)
    if challenge.player_id != player.pk:
        update(attempt, challenged_by=challenge.token)
    return attempt


def first_go(player: Player | None, day: date) -> Attempt | None:
    return attempts.first_goes(player).filter(day=day).first() if player else None
