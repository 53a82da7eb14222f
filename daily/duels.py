"""Two finished goes at one day, side by side. Only for someone who has finished that day."""

from datetime import date
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import charts
from games.people.families import in_sight
from games.study.stepper import leads_of
from games.words.viewer import isolated

from . import challenges
from .medals import Medal, medal_for, yardsticks_on
from .models import Attempt
from .rankings import Sight
from .results import Showing


class Side(NamedTuple):
    name: str
    outcome: Showing
    medal: Medal | None


class Duel(NamedTuple):
    sides: tuple[Side, Side]  # the viewer's first
    verdict: str
    chart: SafeString
    outsiders_token: str | None  # the challenge's, if the two share no family

    @property
    def names(self) -> list[str]:
        return [self.sides[1].name]


def duel(own: Attempt, other: Attempt) -> Duel:
    assert own.is_finished
    name, measured = isolated(other.player.name) or "Den anden", yardsticks_on(own.day)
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
        None if other.player_id in in_sight(own.player) else other.token,
    )


def asked_duel(own: Attempt, sight: Sight, member: int | None) -> Duel | None:
    """With the member of a family that is asked for, or else with whoever challenged the player."""
    if not member:
        other = challenges.leading_to(own)
    elif sight.get(member, date.max) <= own.day:
        other = Attempt.objects.filter(player=member, day=own.day, practice=False).first()
    else:
        return None
    if other is None or not other.is_finished or other.player_id == own.player_id:
        return None
    return duel(own, other)
