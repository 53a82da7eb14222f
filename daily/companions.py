"""Who sees whose daily results. Both have chosen it: one sent a challenge, the other answered."""

from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Game, Player
from games.tables.store import hold
from games.words.notices import Notice, Refused

from . import clock
from .challenges import are_parted
from .models import Attempt, Companion
from .results import Showing

MOST_COMPANIONS = 30
NO_NAME = "Uden navn"


def companions_of(player: Player) -> QuerySet[Companion]:
    return player.companions.filter(removed=False).select_related("other").order_by("pk")


def sees(player: Player, other: Player) -> bool:
    return companions_of(player).filter(other=other).exists()


def can_answer(challenge: Attempt, player: Player) -> bool:
    challenger = challenge.player
    if challenger == player or sees(player, challenger) or are_parted(player.pk, challenger.pk):
        return False
    return all(companions_of(each).count() < MOST_COMPANIONS for each in (challenger, player))


@transaction.atomic
def answer(challenge: Attempt, player: Player) -> None:
    challenger = challenge.player
    for each in sorted([challenger, player], key=lambda each: each.pk):
        hold(each)
    if sees(player, challenger):
        return  # sent twice
    if not can_answer(challenge, player):
        raise Refused(Notice.NO_ANSWER)
    for one, other in ((player, challenger), (challenger, player)):
        Companion.objects.create(player=one, other=other, since=challenge.day)


@transaction.atomic
def remove(player: Player, companion_id: int | None) -> None:
    if row := companions_of(player).filter(pk=companion_id or 0).first():
        pair = Q(player=player, other=row.other) | Q(player=row.other, other=player)
        list(Companion.objects.filter(pair).order_by("pk").select_for_update())
        Companion.objects.filter(pk=row.pk).update(removed=True)
        Companion.objects.filter(player=row.other, other=player, removed=False).delete()


def undo_removal(player: Player, other: Player) -> None:
    player.companions.filter(other=other, removed=True).delete()


def has_removed(player: Player, other: Player) -> bool:
    return player.companions.filter(other=other, removed=True).exists()


def hand_over(guest: Player, owner: Player) -> None:
    """Where both have to do with the same person, the owner's standing with them is kept."""
    theirs = Companion.objects.filter(Q(player=owner) | Q(other=owner))
    known = {each for pair in theirs.values_list("player", "other") for each in pair} | {owner.pk}
    Companion.objects.filter(player=guest).exclude(other__in=known).update(player=owner)
    Companion.objects.filter(other=guest).exclude(player__in=known).update(other=owner)


def exported(player: Player) -> list[dict[str, Any]]:
    rows = player.companions.select_related("other").order_by("pk")
    return [
        {
            "name": None if row.removed else row.other.name,
            "since": row.since,
            "removed": row.removed,
        }
        for row in rows
    ]


class Standing(NamedTuple):
    name: str
    companion: int | None  # None for the player
    outcome: Showing | None  # of that day
    played: int  # these two are the week's rounds that were finished in time
    won: int


def standings(player: Player | None, day: date) -> list[Standing]:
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
        outcome = next((Showing.of(each) for each in own if each.day == day), None)
        margins = [each.seat.margin or 0 for each in own if not each.late]
        return Standing(name, companion, outcome, len(margins), sum(each > 0 for each in margins))

    rows = [standing("Dig", None, player.pk)]
    rows += [standing(row.other.name or NO_NAME, row.pk, row.other_id) for row in others]
    return sorted(rows, key=_rank)


def _rank(row: Standing) -> tuple[bool, int, int]:
    return not row.outcome, -(row.outcome.margin or 0) if row.outcome else 0, -row.won
