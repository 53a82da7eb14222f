"""A player and their companions, for one day and its week."""

from datetime import date
from typing import NamedTuple

from games.models import Game, Player

from . import clock
from .challenges import name_of
from .companions import companions_of
from .models import Attempt
from .outcome import Outcome

NAMELESS = "Uden navn"


class Standing(NamedTuple):
    name: str
    companion: int | None  # None for the player
    outcome: Outcome | None  # of that day
    played: int  # these two are the week's rounds that were finished in time
    won: int


def family_table(player: Player | None, day: date) -> list[Standing]:
    """The day's best first. Empty for someone with no companions."""
    others = list(companions_of(player).filter(since__lte=day)) if player else []
    if not player or not others:
        return []
    since = {player.pk: date.min} | {row.other_id: row.since for row in others}
    goes = Attempt.objects.filter(player__in=since, day__in=clock.week_of(day), practice=False)
    finished = goes.filter(seat__game__status=Game.Status.FINISHED).select_related("seat__game")
    shown = [each for each in finished if each.day >= since[each.player_id]]

    def standing(name: str, companion: int | None, player_id: int) -> Standing:
        own = [each for each in shown if each.player_id == player_id]
        outcome = next((Outcome.of(each) for each in own if each.day == day), None)
        margins = [each.seat.margin or 0 for each in own if not each.late]
        return Standing(name, companion, outcome, len(margins), sum(each > 0 for each in margins))

    rows = [standing("Dig", None, player.pk)]
    rows += [standing(name_of(row.other) or NAMELESS, row.pk, row.other_id) for row in others]
    return sorted(rows, key=_rank)


def _rank(row: Standing) -> tuple[bool, int, int]:
    return not row.outcome, -(row.outcome.margin or 0) if row.outcome else 0, -row.won
