"""Two finished goes at one day, side by side. Only for someone who has finished that day."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import charts
from games.models import Player
from games.study.stepper import leads_of

from . import challenges, companions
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
    answer_to: str | None  # the challenge's token, if the viewer may answer it
    is_answered: bool


def duel(own: Attempt, other: Attempt, *, by_challenge: bool) -> Duel:
    assert own.is_finished
    name, measured = other.player.name or "Den anden", yardsticks_on(own.day)
    gap = (own.seat.margin or 0) - (other.seat.margin or 0)
    verdict = (
        f"{'Du' if gap > 0 else name} gjorde det {abs(gap)} point bedre."
        if gap
        else "I endte helt lige."
    )
    leads = [leads_of(each.seat.game.current_round(), each.seat.index) for each in (own, other)]
    label = f"Jeres forspring til Ida gennem runden. {verdict}"
    may_answer = by_challenge and companions.can_answer(other, own.player)
    return Duel(
        (
            Side("Du", Showing.of(own), medal_for(own, measured)),
            Side(name, Showing.of(other), medal_for(other, measured)),
        ),
        verdict,
        SafeString(charts.two_leads(leads[0], leads[1], label)),
        other.token if may_answer else None,
        by_challenge and companions.sees(own.player, other.player),
    )


def asked_duel(own: Attempt, player: Player, companion_id: int | None) -> Duel | None:
    """With the companion that is asked for, or else with whoever challenged the player."""
    if companion_id:
        row = companions.companions_of(player).filter(pk=companion_id, since__lte=own.day).first()
        other = challenges.first_go(row.other, own.day) if row else None
    else:
        other = challenges.leading_to(own)
    if other is None or not other.is_finished or other.player_id == player.pk:
        return None
    return duel(own, other, by_challenge=not companion_id)
