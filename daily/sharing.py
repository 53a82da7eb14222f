"""A result is shared as a short text with a challenge link, and a duel compares two results."""

from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils.safestring import SafeString

from games.display import charts
from games.engine import DRAW, PASS, End, SeatView
from games.models import Player, SharedResult
from games.people.families import FamilyOffer, family_offer
from games.people.players import name_beside_ida, visible_places
from games.people.searches import Searches
from games.study.reviews import leads_of
from games.tables.store import update

from . import attempts, clock
from .attempts import AttemptSummary
from .medals import Medal, computer_margins_on, medal_for
from .models import Attempt, new_challenge_token
from .streaks import days_in_a_row

HEXAGON, BRIDGE, WENT_OUT, COMEBACK, NO_DRAW = "⭐", "🌉", "🏁", "📈", "🎯"
LEGEND = {
    HEXAGON: "sekskant",
    BRIDGE: "bro",
    WENT_OUT: "lagde sidste brik",
    COMEBACK: "vendte runden",
    NO_DRAW: "kunne lægge hver gang",
}
_FAR_BEHIND = 30  # points
MOST_SYMBOLS = 6
CHALLENGE_QUESTION = "Kan du gøre det bedre?"
_NAMELESS = "En, du kender,"


def highlights(view: SeatView) -> list[str]:
    """Return the symbols in `LEGEND` that the player earned in this round."""
    own = [event for event in view.events if event.seat == view.seat]
    leads = accumulate(e.points if e.seat == view.seat else -e.points for e in view.events)
    has_won = view.scores[view.seat] > view.scores[1 - view.seat]
    earned = {
        COMEBACK: has_won and min(leads) <= -_FAR_BEHIND,
        NO_DRAW: not any(event.move in (DRAW, PASS) for event in own),
        WENT_OUT: view.end is End.OUT and not view.hand,
    }
    shapes = [HEXAGON] * sum(event.bonus.hexagons for event in own)
    shapes += [BRIDGE] * sum(event.bonus.bridge for event in own)
    others = [symbol for symbol, is_earned in earned.items() if is_earned]
    return shapes[: MOST_SYMBOLS - len(others)] + others


def verdict(attempt: Attempt) -> str:
    """Describe the result in words that follow a name, such as "vandt med 37"."""
    text = "spillede uafgjort"
    if margin := attempt.seat.margin:
        text = f"{'vandt' if margin > 0 else 'tabte'} med {abs(margin)}"
    applies = {"med hjælp": attempt.seat.aided, "spillet senere": attempt.late}
    marks = ", ".join(mark for mark in applies if applies[mark])
    return f"{text} ({marks})" if marks else text


def headline(challenge: Attempt) -> str:
    return f"{name_beside_ida(challenge.player) or _NAMELESS} {verdict(challenge)}."


def share_text(
    attempt: Attempt, medal: Medal | None, symbols: list[str], streak: int, link: str
) -> str:
    """Write the text that a player shares. `streak` is their streak as it stood after that day."""
    lines = [
        f"Trekantdomino nr. {clock.number(attempt.day)}",
        f"{medal.symbol if medal else ''} Jeg {verdict(attempt)} {''.join(symbols)}",
        f"🔥 {days_in_a_row(streak)}" if streak else "",
        f"{CHALLENGE_QUESTION} {link}",
    ]
    return "\n".join(line.strip() for line in lines if line)


def challenge_address(attempt: Attempt) -> str:
    return reverse("daily:challenge", args=[attempt.token])


def find_challenge(token: str) -> Attempt | None:
    if not token:
        return None
    return Attempt.objects.select_related("seat__game", "player").filter(token=token).first()


def accept_challenge(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """Return the first attempt that day, begun if need be. The challenger is not told."""
    day = challenge.day
    attempt = attempts.first_attempt(player, day) or attempts.start(player, day, searches)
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
    sides: list[tuple[str, AttemptSummary, Medal | None]]  # with names, the viewer's first
    verdict: str
    chart: SafeString
    offer: FamilyOffer | None

    @property
    def names(self) -> list[str]:
        return [self.rival]


def duel(own: Attempt, other: Attempt, rival: Player, origin: str) -> Duel | None:
    """Compare two attempts, or return None if one was erased after it was read.

    `other` is shown as `rival`'s, as a family place can change hands.
    """
    assert own.is_finished
    if not (own.seat.game.seat_list and other.seat.game.seat_list):
        return None
    name, measured = name_beside_ida(rival) or "Den anden", computer_margins_on(own.day)
    gap = (own.seat.margin or 0) - (other.seat.margin or 0)
    winner = "Du" if gap > 0 else name
    verdict = f"{winner} gjorde det {abs(gap)} point bedre." if gap else "I endte helt lige."
    leads = [leads_of(each.seat.game.current_round(), each.seat.index) for each in (own, other)]
    label = f"Jeres forspring til Ida gennem runden. {verdict}"
    return Duel(
        name,
        [
            ("Du", AttemptSummary.of(own), medal_for(own, measured)),
            (name, AttemptSummary.of(other), medal_for(other, measured)),
        ],
        verdict,
        SafeString(charts.two_leads(leads[0], leads[1], label)),
        family_offer(own.player, [rival.pk], origin),
    )


def requested_duel(own: Attempt, member: int | None, origin: str) -> Duel | None:
    """Compare the attempt with this family member's, or with the challenger's if none is given."""
    other, rival = None, None
    if member:
        places = visible_places(own.player).filter(player=member)
        results = SharedResult.objects.filter(place__in=places, day=own.day).order_by("pk")
        if shared := results.select_related("seat__attempt", "seat__game", "place__player").first():
            other, rival = shared.seat.attempt, shared.place.player
    elif other := accepted_challenge(own):
        rival = other.player
    if not (other and rival and other.is_finished) or rival == own.player:
        return None
    return duel(own, other, rival, origin)
