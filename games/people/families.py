"""A family is created, joined, managed by its founder, and left here.

A member's `Membership` is called their place. It stays, vacant, when they leave.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import (
    Claim,
    Family,
    FormerHolder,
    Membership,
    Player,
    Reservation,
    SharedResult,
    WeekResult,
)
from games.models.game import new_token
from games.models.prepared import prepared_rows
from games.shortcuts import SharedLink
from games.words.names import clean_name, is_among
from games.words.notices import Notice, Refused

from . import players

MOST_MEMBERS = 30
MOST_FAMILIES = 40  # for one person
LONGEST_NAME = 40
_LONG_ABSENCE = timedelta(days=30)
# daily/apps.py connects to these signals. Both are sent in a transaction, with the family locked.
about_to_change = Signal()  # with `family_id`, so that finished weeks are stored as they stand
place_taken = Signal()  # with `place`, so that the holder's result of today is shared


def families_of(player: Player | None) -> list[Family]:
    """Return the player's families with their members loaded, the largest first."""
    found: dict[Family, list[Membership]] = defaultdict(list)
    for place in players.load_visible_places(player) if player else []:
        found[place.family].append(place)
    for family, places in found.items():
        family.places = places
    return sorted(found, key=lambda family: (-len(family.places), family.pk))


def by_token(token: str) -> Family | None:
    """Return the link's family, unless its last member has left, even while it was being read."""
    return next((each for each in Family.objects.filter(token=token) if people_of(each)), None)


def people_of(family: Family) -> list[Player]:
    """Return the family's members in the order that they joined."""
    return [member.holder for member in family.places]


def faces_in(family: Family) -> dict[int, players.Face]:
    return players.faces_of(people_of(family), players.DAILY_COMPUTER_NAMES)


def place_named(family: Family, name: str) -> Membership | None:
    return next((each for each in family.places if is_among(name, [each.holder.name])), None)


def founder_of(family: Family) -> Player:
    """Return the member of longest standing who has not been away for a month."""
    people = people_of(family)
    present = _seen_since(family, timezone.localdate() - _LONG_ABSENCE)
    return next((each for each in people if (each.pk,) in present), people[0])


@prepared_rows
def _seen_since(family: Family, day: date) -> QuerySet[Player, Any]:
    return players.seen_since(day).filter(memberships__family=family).values_list("pk")


def family_link(origin: str, family: Family) -> SharedLink:
    return SharedLink(origin + family.link, "Vil du være med i familiens trekantdomino?")


class FamilyOffer(NamedTuple):
    """This offer to invite someone follows a game with a person outside the player's families."""

    link: SharedLink | None  # to their largest family, if they have one


def family_offer(player: Player, met: Iterable[int | None], origin: str) -> FamilyOffer | None:
    """Return an offer if any of the players in `met` shares no family with this player."""
    if set(met) <= {player.pk, *players.visible_ids(player)}:
        return None
    return FamilyOffer(next((family_link(origin, each) for each in families_of(player)), None))


def lock(families: QuerySet[Family]) -> list[int]:
    """Lock families in a transaction, before any change to members or results. Return their ids."""
    ids = list(families.select_for_update().order_by("pk").values_list("pk", flat=True))
    for family_id in ids:
        about_to_change.send(None, family_id=family_id)
    return ids


def lock_all_of(people: Collection[Player]) -> None:
    """Lock every family in which these people have, or have had, a place."""
    lock(_past_and_present(people))


def _past_and_present(people: Collection[Player]) -> QuerySet[Family]:
    held = Membership.objects.filter(player__in=people).values("family")
    former = FormerHolder.objects.filter(player__in=people).values("place__family")
    return Family.objects.filter(Q(pk__in=held) | Q(pk__in=former))


def locked(family_id: int, member: Player) -> Family:
    """Lock the family and return it as it is now. Refuse unless the person is in it."""
    family = Family.objects.filter(pk__in=lock(Family.objects.filter(pk=family_id))).first()
    if family is None or member not in people_of(family):
        raise Refused(Notice.NOT_IN_FAMILY)
    return family


def locked_by_link(token: str) -> Family:
    family = Family.objects.filter(pk__in=lock(Family.objects.filter(token=token))).first()
    if family is None:
        raise Refused(Notice.OLD_FAMILY_LINK)
    return family


@transaction.atomic
def create(player: Player, name: str) -> Family:
    players.lock(player)
    family = Family.objects.create(name=name)
    _admit(player, family)
    return family


def require_room(family: Family) -> None:
    if len(family.places) >= MOST_MEMBERS:
        raise Refused(Notice.FAMILY_FULL)


@transaction.atomic
def join(token: str, player: Player) -> None:
    """Add the player by the family's link. Refuse an old link, a full family or a taken name."""
    players.lock(player)
    family = locked_by_link(token)
    if player not in people_of(family):
        require_room(family)
        clean_name(player.name, [person.name for person in people_of(family)])
        _admit(player, family)


def _admit(player: Player, family: Family) -> None:
    """Give the player a place. One who comes back gets the place that they left, with its wins."""
    places = Membership.with_vacant.filter(family=family)
    place = places.filter(pk__in=places_awaiting([player])).first() or Membership(family=family)
    place.since = timezone.localdate()
    place.seniority = places.aggregate(last=Max("seniority", default=0))["last"] + 1
    fill_place(player, place)


def places_awaiting(people: Collection[Player]) -> QuerySet[FormerHolder, Any]:
    """Return the ids of the vacant places that are kept for these people."""
    return FormerHolder.objects.awaited().filter(player__in=people).values("place")


def fill_place(player: Player, place: Membership) -> None:
    """Make the person the holder of the place, or refuse. The caller has locked both."""
    if player.memberships.count() >= MOST_FAMILIES:
        raise Refused(Notice.TOO_MANY_FAMILIES)
    place.player = player
    place.save()
    player.former_places.filter(place__family=place.family_id).delete()
    player.claims.filter(place__family=place.family_id).delete()
    place_taken.send(None, place=place)


def _locked_for_founder(family: Family, player: Player) -> QuerySet[Family]:
    """Lock the family and return a query for it. Refuse unless the player is its founder."""
    if founder_of(locked(family.pk, player)) != player:
        raise Refused(Notice.FOUNDER_ONLY)
    return Family.objects.filter(pk=family.pk)


@transaction.atomic
def rename(family: Family, by: Player, name: str) -> None:
    _locked_for_founder(family, by).update(name=name)


@transaction.atomic
def renew_link(family: Family, by: Player) -> None:
    _locked_for_founder(family, by).update(token=new_token())
    Claim.objects.filter(place__family=family).delete()  # they were made with the old link


@transaction.atomic
def remove(family: Family, by: Player, player_id: int) -> None:
    """Remove a member, and renew the link, since anyone who has it can join as someone new."""
    renew_link(family, by)
    place = Membership.objects.filter(family=family, player=player_id).exclude(player=by).first()
    if place is None:
        raise Refused(Notice.NO_SUCH_MEMBER)
    _vacate(place)


@transaction.atomic
def leave(family: Family, player: Player) -> None:
    players.lock(player)
    locked(family.pk, player)
    _vacate(player.memberships.get(family=family))


def _vacate(place: Membership) -> None:
    """Keep the place empty for its holder's return. Delete the family if nobody is left."""
    Reservation.objects.filter(Q(host=place) | Q(guest=place)).delete()
    Claim.objects.filter(place=place).delete()
    place.former_holders.create(player=place.holder, reason=FormerHolder.Reason.LEFT)
    Membership.objects.filter(pk=place.pk).update(player=None)
    if not Membership.objects.filter(family=place.family_id).exists():
        Family.objects.filter(pk=place.family_id).delete()


def erase(player: Player) -> None:
    """Remove the person from their families, which the caller has locked.

    A place that is in a week's standings stays there, with no name.
    """
    families = list(_past_and_present([player]).values_list("pk", flat=True))
    for place in player.memberships.all():
        _vacate(place)
    player.former_places.all().delete()
    player.claims.all().delete()
    SharedResult.objects.filter(seat__player=player).delete()
    vacant = Membership.with_vacant.filter(family__in=families, player=None)
    vacant.filter(weeks=None, former_holders=None).delete()


def exported(player: Player) -> dict[str, Any]:
    own = [
        {
            "name": family.name,
            "since": next(each.since for each in family.places if each.player == player),
            "is_founder": founder_of(family) == player,
            "members": [person.name for person in people_of(family)],
        }
        for family in families_of(player)
    ]
    weeks = WeekResult.objects.filter(
        Q(place__player=player) | Q(place__in=places_awaiting([player]))
    )
    return {
        "families": own,
        "family_weeks": list(weeks.order_by("monday", "pk").values("monday", "points", "won")),
        "places_asked_for": list(player.claims.order_by("pk").values("made_at", "is_declined")),
    }
