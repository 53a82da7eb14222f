"""A result is shared as a short text with a challenge link, and compared with another in a duel."""

from collections.abc import Collection
from datetime import date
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
from .streaks import in_a_row

HEXAGON, BRIDGE, WENT_OUT, COMEBACK, NO_DRAW = "⭐", "🌉", "🏁", "📈", "🎯"
LEGEND = {
    HEXAGON: "sekskant",
    BRIDGE: "bro",
    WENT_OUT: "lagde sidste brik",
    COMEBACK: "vendte runden",
    NO_DRAW: "kunne lægge hver gang",
}
FAR_BEHIND = 30  # points
MOST_SYMBOLS = 6
DARE = "Kan du gøre det bedre?"
NAMELESS = "En, du kender,"


def high_points(view: SeatView) -> list[str]:
    own = [event for event in view.events if event.seat == view.seat]
    leads = accumulate(e.points if e.seat == view.seat else -e.points for e in view.events)
    has_won = view.scores[view.seat] > view.scores[1 - view.seat]
    feats = {
        COMEBACK: has_won and min(leads) <= -FAR_BEHIND,
        NO_DRAW: not any(event.move in (DRAW, PASS) for event in own),
        WENT_OUT: view.end is End.OUT and not view.hand,
    }
    shapes = [HEXAGON] * sum(event.bonus.hexagons for event in own)
    shapes += [BRIDGE] * sum(event.bonus.bridge for event in own)
    done = [symbol for symbol, is_done in feats.items() if is_done]
    return shapes[: MOST_SYMBOLS - len(done)] + done


def verdict(attempt: Attempt) -> str:
    """To follow a name: "vandt med 37"."""
    margin = attempt.seat.margin or 0
    marks = ["med hjælp"] * attempt.seat.aided + ["spillet senere"] * attempt.late
    said = (
        f"{'vandt' if margin > 0 else 'tabte'} med {abs(margin)}" if margin else "spillede uafgjort"
    )
    return said + f" ({', '.join(marks)})" * bool(marks)


def share_text(
    attempt: Attempt, medal: Medal | None, symbols: list[str], run: int, link: str
) -> str:
    """`run` is the streak as it stood after that day."""
    lines = [
        f"Trekantdomino nr. {clock.number(attempt.day)}",
        f"{medal.symbol if medal else ''} Jeg {verdict(attempt)} {''.join(symbols)}",
        f"🔥 {in_a_row(run)}" * bool(run),
        f"{DARE} {link}",
    ]
    return "\n".join(line.strip() for line in lines if line)


def challenge_address(attempt: Attempt) -> str:
    return reverse("daily:challenge", args=[attempt.token])


def find_challenge(token: str) -> Attempt | None:
    if not token:
        return None
    return Attempt.objects.select_related("seat__game", "player").filter(token=token).first()


def challenge_taken_up(attempt: Attempt) -> Attempt | None:
    """The challenge that the player took up, unless it has been withdrawn."""
    return find_challenge(attempt.challenged_by)


@transaction.atomic
def renew_links_between(player_id: int, others: Collection[int]) -> None:
    """The challenges that passed between them get new links, which everyone else follows."""
    for senders, takers in (([player_id], others), (others, [player_id])):
        taken = Attempt.objects.filter(player__in=takers).values("challenged_by")
        for each in Attempt.objects.filter(player__in=senders, token__in=taken):
            followers = Attempt.objects.filter(challenged_by=each.token).exclude(player__in=takers)
            update(each, token=new_challenge_token())
            followers.update(challenged_by=each.token)


def withdraw_links(player: Player) -> None:
    """Every link that the player has passed on stops working, and their results get new ones."""
    results = list(player.attempts.exclude(token=None).only("player"))
    for each in results:
        each.token = new_challenge_token()
    Attempt.objects.bulk_update(results, ["token"], batch_size=500)


def headline(challenge: Attempt) -> str:
    return f"{name_beside_ida(challenge.player) or NAMELESS} {verdict(challenge)}."


def take_up(challenge: Attempt, player: Player, searches: Searches) -> Attempt:
    """The player's first go at that day, begun if need be. The challenger learns nothing."""
    attempt = first_attempt(player, challenge.day) or attempts.start(
        player, challenge.day, searches
    )
    if challenge.player_id != player.pk:
        update(attempt, challenged_by=challenge.token)
    return attempt


def first_attempt(player: Player | None, day: date) -> Attempt | None:
    return attempts.first_attempts(player).filter(day=day).first() if player else None


class DuelSide(NamedTuple):
    name: str
    outcome: AttemptSummary
    medal: Medal | None


class Duel(NamedTuple):
    sides: tuple[DuelSide, DuelSide]  # the viewer's first
    verdict: str
    chart: SafeString
    offer: FamilyOffer | None

    @property
    def names(self) -> list[str]:
        return [self.sides[1].name]


def duel(own: Attempt, other: Attempt, rival: Player, origin: str) -> Duel:
    """`rival` is whom the other go is shown as. A place in a family may have changed hands."""
    assert own.is_finished
    name, measured = name_beside_ida(rival) or "Den anden", computer_margins_on(own.day)
    gap = (own.seat.margin or 0) - (other.seat.margin or 0)
    verdict = (
        f"{'Du' if gap > 0 else name} gjorde det {abs(gap)} point bedre."
        if gap
        else "I endte helt lige."
    )
    leads = [leads_of(each.seat.game.current_round(), each.seat.index) for each in (own, other)]
    label = f"Jeres forspring til Ida gennem runden. {verdict}"
    return Duel(
        (
            DuelSide("Du", AttemptSummary.of(own), medal_for(own, measured)),
            DuelSide(name, AttemptSummary.of(other), medal_for(other, measured)),
        ),
        verdict,
        SafeString(charts.two_leads(leads[0], leads[1], label)),
        family_offer(own.player, [rival.pk], origin),
    )


def asked_duel(own: Attempt, member: int | None, origin: str) -> Duel | None:
    """With the member of a family that is asked for, or else with whoever challenged the player."""
    other, rival = None, None
    if member:
        places = visible_places(own.player).filter(player=member)
        shared = SharedResult.objects.filter(place__in=places, day=own.day).order_by("pk").first()
        if shared:
            other, rival = shared.seat.attempt, shared.place.player
    elif other := challenge_taken_up(own):
        rival = other.player
    if (
        not (other and rival and other.is_finished)
        or rival == own.player
        or other.seat.game.is_damaged
    ):
        return None
    return duel(own, other, rival, origin)
