"""The rules that hold for a person everywhere: who may be changed, their name, and how they expire.

Locks are taken in one order, so that no two requests can wait for each other: people by id, then
their games, then families, then devices.
"""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Membership, Player, Residence
from games.words.names import clean_name
from games.words.notices import Notice, Refused

KEPT_FOR = timedelta(days=400)  # the longest that browsers keep a cookie


def hold(player: Player, **changes: Any) -> None:
    """Lock a person who takes part in something, which also keeps them from expiring.

    Raises Refused if they have just been erased, or joined to another.
    """
    played = Greatest("last_played", Value(timezone.localdate()))
    if not _living().filter(pk=player.pk).update(last_played=played, **changes):
        raise Refused(Notice.PERSON_GONE)


def lock(player_ids: Collection[int]) -> dict[int, Player]:
    """Lock several people, and return those who still exist, as they are now."""
    # The key stays free, since a rematch that holds a game's lock needs it to seat them.
    locked = _living().filter(pk__in=player_ids).select_for_update(no_key=True).order_by("pk")
    return {each.pk: each for each in locked}


def _living() -> QuerySet[Player]:
    return Player.objects.filter(is_erased=False)


def seen_since(day: date) -> QuerySet[Player]:
    """Those who have played since that day, or are on a device that has been used."""
    used = Residence.objects.filter(player=OuterRef("pk"), device__last_used__gte=day)
    return _living().filter(Exists(used) | Q(last_played__gte=day))


def expired(today: date) -> QuerySet[Player]:
    """The guests that no browser can have a cookie for any more."""
    seen = seen_since(today - KEPT_FOR).filter(pk=OuterRef("pk"))
    return _living().filter(~Exists(seen), user=None)


def in_sight(viewer: Player | None) -> QuerySet[Membership]:
    """The places whose name, face and shared results the viewer may see, their own included."""
    if viewer is None:
        return Membership.objects.none()
    own = viewer.memberships.values("family")
    return Membership.objects.filter(family__in=own).select_related("player")


def ids_in_sight(viewer: Player | None) -> set[int]:
    return set(in_sight(viewer).order_by().values_list("player", flat=True))


def free_name(player: Player | None, typed: str, also_taken: Iterable[str] = ()) -> str:
    """Clean a name that nobody who shares a device or a family with the person has.

    Raises BadName.
    """
    if player is None:
        return clean_name(typed, also_taken)
    housemates = Residence.objects.filter(device__in=player.residences.values("device"))
    near = Q(pk__in=housemates.values("player")) | Q(pk__in=in_sight(player).values("player"))
    taken = Player.objects.filter(near).exclude(pk=player.pk).values_list("name", flat=True)
    return clean_name(typed, [*taken, *also_taken])
