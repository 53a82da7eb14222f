"""Two finished goes at one day, side by side. Only for someone who has finished that day."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import charts
from games.models import Player, SharedResult
from games.people.faces import name_beside_ida
from games.people.players import in_sight
from games.screen.company import FamilyOffer, family_offer
from games.study.stepper import leads_of

from . import challenges
from .medals import Medal, medal_for, yardsticks_on
from .models import Attempt
from .results import Showing


class Side(NamedTuple):
    name: str
    outcome: Showing
    medal: Medal | None


class Duel(NamedTuple):
    sides: tuple[Side, Side]  # the viewer's first
    verdict: str
    chart: SafeString
    offer: FamilyOffer | None

    @property
    def names(self) -> list[str]:
        return [self.sides[1].name]


def duel(own: Attempt, other: Attempt, rival: Player, origin: str) -> Duel:
    """`rival` is whom the other go is shown as. A place in a family may have changed hands."""
    assert own.is_finished
    name, measured = name_beside_ida(rival) or "Den anden", yardsticks_on(own.day)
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
            Side("Du", Showing.of(own), medal_for(own, measured)),
            Side(name, Showing.of(other), medal_for(other, measured)),
        ),
        verdict,
        SafeString(charts.two_leads(leads[0], leads[1], label)),
        family_offer(own.player, [rival.pk], origin),
    )


def asked_duel(own: Attempt, member: int | None, origin: str) -> Duel | None:
    """With the member of a family that is asked for, or else with whoever challenged the player."""
    other, rival = None, None
    if member:
        places = in_sight(own.player).filter(player=member)
        shared = SharedResult.objects.filter(place__in=places, day=own.day).order_by("pk").first()
        if shared:
            other, rival = shared.seat.attempt, shared.place.player
    elif other := challenges.leading_to(own):
        rival = other.player
    if not (other and rival and other.is_finished) or rival == own.player:
        return None
    return duel(own, other, rival, origin)
