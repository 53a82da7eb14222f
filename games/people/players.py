"""These functions lock a person, find out who may see them, and keep names apart.

Locks are taken in one order, so that no two requests can wait for each other: an address's rate
counts, then people by id, then their games, then families, then devices.
"""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from itertools import chain, count
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.display.portraits import PORTRAITS
from games.models import Membership, Player, Residence
from games.models.prepared import prepared
from games.words.names import COMPUTERS, is_among, isolated, name_key
from games.words.notices import Notice, Refused

KEPT_FOR = timedelta(days=400)  # the longest that browsers keep a cookie
# The daily round's computer has a name that is taken wherever that round shows.
DAILY_COMPUTER_NAMES = COMPUTERS[:1]


def _not_erased() -> QuerySet[Player]:
    return Player.objects.filter(is_erased=False)


def lock(player: Player, **changes: Any) -> None:
    """Lock a person and mark them as active today. Refuse if they were just erased or merged."""
    played = Greatest("last_played", Value(timezone.localdate()))
    if not _not_erased().filter(pk=player.pk).update(last_played=played, **changes):
        raise Refused(Notice.PERSON_GONE)


def lock_many(player_ids: Collection[int]) -> dict[int, Player]:
    """Lock several people, and return those who still exist, as they are now."""
    # `no_key` lets a rematch, which holds a game's lock, still make seats that refer to them.
    locked = _not_erased().filter(pk__in=player_ids).select_for_update(no_key=True).order_by("pk")
    return {each.pk: each for each in locked}


def seen_since(day: date) -> QuerySet[Player]:
    """Return the people who have played since that day, or whose device has been used since."""
    used = Residence.objects.filter(player=OuterRef("pk"), device__last_used__gte=day)
    return _not_erased().filter(Exists(used) | Q(last_played__gte=day))


def expired(today: date) -> QuerySet[Player]:
    """Return the guests that no browser can still have a cookie for."""
    seen = seen_since(today - KEPT_FOR).filter(pk=OuterRef("pk"))
    return _not_erased().filter(~Exists(seen), user=None)


def visible_places(viewer: Player | None) -> QuerySet[Membership]:
    """Return the memberships whose name, portrait and results the viewer may see, own included."""
    if viewer is None:
        return Membership.objects.none()
    own = Membership.objects.filter(player=viewer).values("family")
    return Membership.objects.filter(family__in=own).select_related("player")


@prepared("player", "family")
def load_visible_places(viewer: Player) -> QuerySet[Membership]:
    return visible_places(viewer)


def visible_ids(viewer: Player | None) -> set[int]:
    return set(visible_places(viewer).order_by().values_list("player", flat=True))


def names_near(player: Player) -> list[str]:
    """List the names of the others who share a device or a family with the person."""
    housemates = Residence.objects.filter(device__in=player.residences.values("device"))
    near = Q(pk__in=housemates.values("player")) | Q(pk__in=visible_places(player).values("player"))
    return list(Player.objects.filter(near).exclude(pk=player.pk).values_list("name", flat=True))


class Face(NamedTuple):
    """A face is the name and the portrait that a page shows for a person."""

    id: int
    name: str  # never empty
    portrait: str
    is_named: bool
    has_account: bool

    @classmethod
    def of(cls, player: Player) -> "Face":
        shown = isolated(player.name) or PORTRAITS[player.portrait].label
        return cls(player.pk, shown, player.portrait, bool(player.name), bool(player.user_id))


def faces_of(people: Iterable[Player], taken: Iterable[str] = ()) -> dict[int, Face]:
    """Return the faces of the people on one page, by id. `taken` has the page's other names."""
    return with_distinct_names({each.pk: Face.of(each) for each in people}, taken)


def with_distinct_names(faces: Mapping[int, Face], taken: Iterable[str] = ()) -> dict[int, Face]:
    """Tell equal names apart by the portrait, as in "Emma (uglen)", or else by a number."""
    used = Counter(map(name_key, [*(face.name for face in faces.values()), *taken]))
    twins = Counter((name_key(face.name), face.portrait) for face in faces.values())
    distinct = dict(faces)
    for key, face in sorted(faces.items()):
        if used[name_key(face.name)] > 1:
            portrait_differs = face.is_named and twins[name_key(face.name), face.portrait] == 1
            animal = [PORTRAITS[face.portrait].label.lower()] if portrait_differs else []
            names = (f"{face.name} ({mark})" for mark in chain(animal, count(1)))
            distinct[key] = face._replace(name=next(n for n in names if name_key(n) not in used))
            used[name_key(distinct[key].name)] = 1
    return distinct


def name_beside_ida(player: Player) -> str:
    """Return the person's name, told apart from the computer Ida's, or "" if they have none."""
    return faces_of([player], DAILY_COMPUTER_NAMES)[player.pk].name if player.name else ""


def spare_portrait(people: Iterable[Player], taken: Iterable[str | None] = ()) -> str:
    """Pick a portrait that none of these people has, or any portrait if all are in use."""
    spare = PORTRAITS.keys() - {each.portrait for each in people} - set(taken)
    return secrets.choice(sorted(spare) or list(PORTRAITS))


def adopt_name(player: Player, name: str) -> None:
    """Give a nameless person the name that they typed, unless someone near them has it."""
    if not player.name and not is_among(name, names_near(player)):
        nameless = _not_erased().filter(pk=player.pk, name="")
        if nameless.update(name=name):
            player.name = name
