"""A result is shared as a short text and a picture, with a link that leads to a duel."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import resvg_py
from django.db import transaction
from django.urls import reverse
from django.utils.safestring import SafeString

from games.display import mosaic
from games.models import Player
from games.people.families import FamilyOffer, family_offer
from games.people.players import name_beside_ida
from games.people.searches import Searches
from games.tables.store import update

from . import attempts, clock
from .attempts import AttemptSummary
from .models import Attempt, new_challenge_token
from .streaks import days_in_a_row

CHALLENGE_QUESTION = "Kan du gøre det bedre?"
_NAMELESS = "En, du kender,"


def headline(challenge: Attempt) -> str:
    name = name_beside_ida(challenge.player) or _NAMELESS
    return f"{name} {AttemptSummary.of(challenge).verdict}."


def share_text(attempt: Attempt, streak: int, origin: str) -> str:
    """Write the text that a player shares. `streak` is their streak as it stood after that day."""
    outcome = AttemptSummary.of(attempt)
    result = f"Jeg {outcome.verdict_and_medal}"
    if outcome.medal:
        result = f"{outcome.medal.symbol} {result}"
    lines = [
        f"Trekantdomino nr. {clock.number(attempt.day)}",
        f"{result}.",
        f"🔥 {days_in_a_row(streak)}" if streak > 1 else "",
        f"{CHALLENGE_QUESTION} {origin}{challenge_address(attempt)}",
    ]
    return "\n".join(filter(None, lines))


def nudge(name: str, origin: str) -> str:
    """Write a line for the family's own chat, to a member who has not played today."""
    return (
        f"Hej, {name}! Er du med på dagens runde af Trekantdomino? {origin}{reverse('daily:today')}"
    )


def mosaic_of(attempt: Attempt) -> SafeString:
    """Draw a finished attempt, or nothing if its game is damaged."""
    played = attempts.replay(attempt.seat.game)
    return SafeString(mosaic.mosaic(played.events) if played else "")


def poster_of(attempt: Attempt) -> str | None:
    played = attempts.replay(attempt.seat.game)
    return mosaic.poster(played.events, attempt.medal) if played else None


@lru_cache(maxsize=128)  # Every app in a chat fetches the same picture, and so does Del.
def as_png(poster: str) -> bytes:
    return resvg_py.svg_to_bytes(poster, skip_system_fonts=True)


def challenge_address(attempt: Attempt) -> str:
    return reverse("daily:challenge", args=[attempt.token])


def find_challenge(token: str) -> Attempt | None:
    if not token:
        return None
    return Attempt.objects.select_related("seat__game", "player").filter(token=token).first()


def accept_challenge(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """Return the first attempt that day, begun if need be. The challenger is not told."""
    day = challenge.day
    attempt = attempts.first_attempt(player, day)
    attempt = attempt or attempts.start(attempts.deal(day, searches), player, day)
    if challenge.player_id != player.pk:
        update(attempt, challenged_by=challenge.token)
    return attempt


def accepted_challenge(attempt: Attempt) -> Attempt | None:
    """Return the challenge that led to this attempt, unless it has been withdrawn."""
    return find_challenge(attempt.challenged_by)


@transaction.atomic
def renew_links_between(player_id: int, others: Collection[int]) -> None:
    """Give new links to the challenges between these people. Everyone else keeps their duel."""
    for senders, receivers in (([player_id], others), (others, [player_id])):
        accepted = Attempt.objects.filter(player__in=receivers).values("challenged_by")
        for each in Attempt.objects.filter(player__in=senders, token__in=accepted):
            followers = Attempt.objects.filter(challenged_by=each.token).exclude(
                player__in=receivers
            )
            update(each, token=new_challenge_token())
            followers.update(challenged_by=each.token)


def withdraw_links(player: Player) -> None:
    """Give all the player's results new challenge links, so that the old ones stop working."""
    results = list(player.attempts.exclude(token=None).only("player"))
    for each in results:
        each.token = new_challenge_token()
    Attempt.objects.bulk_update(results, ["token"], batch_size=500)


class Duel(NamedTuple):
    rival: str
    sides: list[tuple[str, AttemptSummary, SafeString]]  # The viewer's name and mosaic are first.
    verdict: str
    offer: FamilyOffer | None

    @property
    def names(self) -> list[str]:
        return [self.rival]


def duel(own: Attempt, other: Attempt | None, origin: str) -> Duel | None:
    """Compare a finished attempt with the challenge of another player, if there is one."""
    if other is None or other.player_id == own.player_id:
        return None
    name = name_beside_ida(other.player) or "Den anden"
    gap = (own.seat.margin or 0) - (other.seat.margin or 0)
    winner = "Du" if gap > 0 else name
    return Duel(
        name,
        [
            (who, AttemptSummary.of(each), mosaic_of(each))
            for who, each in (("Du", own), (name, other))
        ],
        f"{winner} gjorde det {abs(gap)} point bedre." if gap else "I endte helt lige.",
        family_offer(own.player, [other.player_id], origin),
    )
