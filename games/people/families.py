"""Who belongs to a family, and so who may see whom.

A change locks the person who joins, and then the family, so that two at once take turns.
"""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Min, Prefetch, QuerySet
from django.utils import timezone

from games.models import Family, Membership, Player, Welcome
from games.models.game import new_token
from games.words.names import clean_name
from games.words.notices import Notice, Refused
from games.words.terms import listed

from .faces import Face

MOST_MEMBERS = 30
MOST_FAMILIES = 40  # for one person
LONGEST_TITLE = 40


def in_sight(viewer: Player | None) -> dict[int, date]:
    """Whose name, face and daily results the viewer may see, each from which day."""
    if viewer is None:
        return {}
    kin = Membership.objects.filter(family__in=viewer.memberships.values("family"))
    return dict(kin.order_by().values_list("player").annotate(Min("since")))


def families_of(player: Player | None) -> list[Family]:
    """The largest first, each with its members."""
    found = _with_members().filter(members__player=player).order_by("pk") if player else []
    return sorted(found, key=lambda family: -len(family.members.all()))


def find(token: str) -> Family | None:
    return _with_members().filter(token=token).first()


def _with_members() -> QuerySet[Family]:
    members = Prefetch("members", Membership.objects.select_related("player"))
    return Family.objects.prefetch_related(members)


def people_of(family: Family) -> list[Player]:
    """The founder first."""
    return [member.player for member in family.members.all()]


def title_of(family: Family) -> str:
    if family.name:
        return family.name
    names = [Face.of(person).name for person in people_of(family)]
    return listed(names if len(names) <= 2 else [*names[:2], "de andre"])


@transaction.atomic
def found(player: Player, title: str) -> Family:
    _lock_person(player)
    family = Family.objects.create(name=title)
    _admit(player, family)
    return family


def require_room(family: Family) -> None:
    if len(family.members.all()) >= MOST_MEMBERS:
        raise Refused(Notice.FAMILY_FULL)


def free_name(family: Family, typed: str) -> str:
    """Raises BadName."""
    return clean_name(typed, [person.name for person in people_of(family)])


@transaction.atomic
def join(token: str, player: Player) -> None:
    """Raises Refused or BadName."""
    _lock_person(player)
    _lock(Family.objects.filter(token=token))
    family = find(token)
    if family is None:
        raise Refused(Notice.OLD_FAMILY_LINK)
    if player not in people_of(family):
        require_room(family)
        free_name(family, player.name)
        _admit(player, family)


def _admit(player: Player, family: Family) -> None:
    if player.memberships.count() >= MOST_FAMILIES:
        raise Refused(Notice.TOO_MANY_FAMILIES)
    Membership.objects.create(family=family, player=player, since=timezone.localdate())
    decline(family, player)


def _lock_person(player: Player) -> None:
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
        raise Refused(Notice.STALE)  # they have just been erased


def _lock(families: QuerySet[Family]) -> list[int]:
    return list(families.select_for_update().order_by("pk").values_list("pk", flat=True))


def locked_members(family: Family, player: Player) -> Sequence[Membership]:
    """In a transaction: the members as they are now, if the player is still one of them."""
    _lock(Family.objects.filter(pk=family.pk))
    members = list(Membership.objects.filter(family=family))
    if all(member.player_id != player.pk for member in members):
        raise Refused(Notice.NOT_IN_FAMILY)
    return members


def _as_founder(family: Family, player: Player) -> QuerySet[Family]:
    if locked_members(family, player)[0].player_id != player.pk:
        raise Refused(Notice.FOUNDER_ONLY)
    return Family.objects.filter(pk=family.pk)


@transaction.atomic
def rename(family: Family, by: Player, title: str) -> None:
    _as_founder(family, by).update(name=title)


@transaction.atomic
def renew_link(family: Family, by: Player) -> None:
    _as_founder(family, by).update(token=new_token())
    family.welcomes.all().delete()


@transaction.atomic
def remove(family: Family, by: Player, player_id: int) -> bool:
    """The link is renewed too: with no login, anyone who has it can come as someone new."""
    _as_founder(family, by)
    gone, _ = family.members.filter(player=player_id).exclude(player=by).delete()
    if gone:
        renew_link(family, by)
    return bool(gone)


@transaction.atomic
def welcome(family: Family, by: Player, player_ids: Collection[int]) -> None:
    inside = [member.player_id for member in locked_members(family, by)]
    outside = Player.objects.filter(pk__in=player_ids).exclude(pk__in=inside)
    welcomes = [Welcome(family=family, player=each) for each in outside]
    Welcome.objects.bulk_create(welcomes, ignore_conflicts=True)


def welcoming(player: Player | None) -> list[Family]:
    return list(_with_members().filter(welcomes__player=player).order_by("pk")) if player else []


def decline(family: Family, player: Player) -> None:
    family.welcomes.filter(player=player).delete()


def leave(family: Family, player: Player) -> None:
    _end(player.memberships.filter(family=family))


def leave_all(player: Player) -> None:
    _end(player.memberships.all())


@transaction.atomic
def _end(memberships: QuerySet[Membership]) -> None:
    families = _lock(Family.objects.filter(pk__in=memberships.values("family")))
    memberships.delete()
    Family.objects.filter(pk__in=families, members=None).delete()


def merge(guest: Player, owner: Player) -> None:
    """In a transaction. Where both belong, the older membership stays, from the earlier day."""
    both = Membership.objects.filter(player__in=[guest, owner])
    _lock(Family.objects.filter(pk__in=both.values("family")))
    kept: dict[int, Membership] = {}
    for member in both:
        older = kept.setdefault(member.family_id, member)
        if older is not member:
            older.since = min(older.since, member.since)
            member.delete()
    for member in kept.values():
        member.player = owner
        member.save()
    guest.welcomes.exclude(family__in=owner.welcomes.values("family")).update(player=owner)
    owner.welcomes.filter(family__in=kept).delete()


def exported(player: Player) -> dict[str, Any]:
    own = [
        {
            "name": title_of(family),
            "since": next(each.since for each in family.members.all() if each.player == player),
            "is_founder": people_of(family)[0] == player,
            "members": [person.name for person in people_of(family)],
        }
        for family in families_of(player)
    ]
    return {"families": own, "welcomed_to": [title_of(each) for each in welcoming(player)]}
