"""Who sees whose daily results. Both have chosen it: one sent a challenge, the other answered."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Player
from games.tables.store import hold
from games.words.notices import Notice, Refused

from .challenges import name_of
from .models import Attempt, Companion

MOST_COMPANIONS = 30


def companions_of(player: Player) -> QuerySet[Companion]:
    return player.companions.filter(removed=False).select_related("other__signature").order_by("pk")


def sees(player: Player, other: Player) -> bool:
    return companions_of(player).filter(other=other).exists()


def can_answer(challenge: Attempt, player: Player) -> bool:
    challenger = challenge.player
    if challenger == player or challenger.companions.filter(other=player).exists():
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
        joined = {"since": challenge.day, "removed": False}
        Companion.objects.update_or_create(player=one, other=other, defaults=joined)


@transaction.atomic
def remove(player: Player, companion_id: int | None) -> None:
    if row := companions_of(player).filter(pk=companion_id or 0).first():
        pair = Q(player=player, other=row.other) | Q(player=row.other, other=player)
        list(Companion.objects.filter(pair).order_by("pk").select_for_update())
        Companion.objects.filter(pk=row.pk).update(removed=True)
        Companion.objects.filter(player=row.other, other=player, removed=False).delete()


def hand_over(guest: Player, owner: Player) -> None:
    """Where both have to do with the same person, the owner's standing with them is kept."""
    theirs = Companion.objects.filter(Q(player=owner) | Q(other=owner))
    known = {each for pair in theirs.values_list("player", "other") for each in pair} | {owner.pk}
    Companion.objects.filter(player=guest).exclude(other__in=known).update(player=owner)
    Companion.objects.filter(other=guest).exclude(player__in=known).update(other=owner)


def exported(player: Player) -> list[dict[str, Any]]:
    rows = player.companions.select_related("other__signature").order_by("pk")
    return [
        {
            "name": None if row.removed else name_of(row.other),
            "since": row.since,
            "removed": row.removed,
        }
        for row in rows
    ]
