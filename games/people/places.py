"""A place in a family changes hands here: after a lost phone, or when two people are merged.

A place is a `Membership`. It carries what its family has seen, which is a name, a portrait and
results. The games stay with the person who played them.
"""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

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
from games.models.prepared import prepared, prepared_rows
from games.words.names import is_among
from games.words.notices import Notice, Refused

from . import families, players

Reason = FormerHolder.Reason


def givers_of(family: Family, place: Membership) -> list[Player]:
    """Return who may give the place away: the founder, or any other member if it is theirs."""
    founder = families.founder_of(family)
    if place.player != founder:
        return [founder]
    return [each for each in families.people_of(family) if each != founder]


@transaction.atomic
def ask_for_place(token: str, name: str, player: Player) -> Claim:
    """Claim the place of the member who has this name, or refuse."""
    players.lock(player)
    family = families.locked_by_link(token)
    place = families.place_named(family, name)
    if place is None or player in families.people_of(family):
        raise Refused(Notice.NO_SUCH_MEMBER)
    # Only the latest claim stands, and a page that showed an earlier one cannot grant it.
    player.claims.filter(place__family=family).delete()
    place.claims.update(is_declined=True)
    return Claim.objects.create(place=place, player=player)


@prepared("place", "place__family")
def claims_by(player: Player) -> QuerySet[Claim]:
    return Claim.objects.filter(player=player, is_declined=False).order_by("pk")


@prepared("player", "place", "place__player", "place__family")
def _claims_on_relatives(viewer: Player) -> QuerySet[Claim]:
    visible = players.visible_places(viewer)
    return Claim.objects.filter(place__in=visible, is_declined=False).order_by("pk")


def claims_for(giver: Player) -> list[Claim]:
    """Return the claims that wait for this person's answer."""
    claims = _claims_on_relatives(giver)
    own = {each.pk: each for each in families.families_of(giver)} if claims else {}
    return [
        each
        for each in claims
        if (family := own.get(each.place.family_id)) and giver in givers_of(family, each.place)
    ]


def claim_for(giver: Player, family: Family, claim_id: int) -> Claim:
    """Return one claim, or refuse if it no longer waits for this person's answer."""
    for claim in claims_for(giver):
        if (claim.pk, claim.place.family_id) == (claim_id, family.pk):
            return claim
    raise Refused(Notice.NO_CLAIM)


def _locked_claim(family: Family, by: Player, claim_id: int) -> Claim:
    return claim_for(by, families.locked(family.pk, by), claim_id)


@transaction.atomic
def give_place(family: Family, by: Player, claim_id: int) -> None:
    """Grant a claim, or refuse. The caller has locked the claimant, and gives them the name."""
    claim = _locked_claim(family, by, claim_id)
    _hand_over(claim.place, claim.player, Reason.GIVEN)


@transaction.atomic
def decline(family: Family, by: Player, claim_id: int) -> None:
    Claim.objects.filter(pk=_locked_claim(family, by, claim_id).pk).update(is_declined=True)


def _lost_places(player: Player) -> QuerySet[FormerHolder]:
    """Select the places that the person has lost to another, and has not yet accepted losing."""
    lost = FormerHolder.objects.filter(player=player, has_accepted=False)
    return lost.exclude(reason=Reason.LEFT).order_by("pk")


lost_places = prepared("place", "place__family")(_lost_places)


@transaction.atomic
def take_back(player: Player, former_id: int) -> Family:
    """Give the person back a place that was given to another, or refuse."""
    players.lock(player)
    families.lock_all_of([player])
    former = _lost_places(player).filter(pk=former_id, reason=Reason.GIVEN).first()
    if former is None or former.place.player is None:
        raise Refused(Notice.NO_PLACE_TO_TAKE)
    place = former.place
    others = Membership.objects.filter(family=place.family_id).exclude(pk=place.pk)
    if is_among(player.name, others.values_list("player__name", flat=True)):
        raise Refused(Notice.NAMESAKE_IN_FAMILY)
    place.former_holders.filter(pk__gt=former.pk).update(reason=Reason.RECLAIMED)
    _hand_over(place, player, Reason.RECLAIMED)
    return place.family


def accept_loss(player: Player, former_id: int) -> None:
    _lost_places(player).filter(pk=former_id).update(has_accepted=True)


def _hand_over(place: Membership, player: Player, reason: Reason) -> None:
    Reservation.objects.filter(host=place).delete()  # those tables stay with the earlier holder
    place.former_holders.create(player=place.holder, reason=reason)
    families.fill_place(player, place)


def places_by_player(family: Family) -> dict[int, int]:
    """Map each present or former member to their place's id, so that their matches count for it."""
    return dict(_former_holders(family)) | {each.holder.pk: each.pk for each in family.places}


@prepared_rows
def _former_holders(family: Family) -> QuerySet[FormerHolder, Any]:
    former = FormerHolder.objects.filter(place__family=family).exclude(reason=Reason.RECLAIMED)
    return former.values_list("player", "place")


def merge(guest: Player, owner: Player) -> None:
    """Give the owner one place in each family that either person is in, or refuse.

    The caller has locked both people and their families.
    """
    both = [guest, owner]
    _require_free_name(guest, owner)
    left = families.places_awaiting(both)
    by_family: dict[int, list[Membership]] = defaultdict(list)
    for place in Membership.with_vacant.filter(Q(player__in=both) | Q(pk__in=left)):
        by_family[place.family_id].append(place)
    for places in by_family.values():
        kept, *others = sorted(places, key=lambda each: each.player_id is None)
        for other in others:
            _merge_places(other, kept)
    guest.memberships.update(player=owner)
    if owner.memberships.count() > families.MOST_FAMILIES:
        raise Refused(Notice.TOO_MANY_FAMILIES)
    # A person has at most one former place and one claim in a family. A right to return wins.
    guests_left = FormerHolder.objects.awaited().filter(player=guest).values("place__family")
    owner.former_places.filter(place__family__in=guests_left).delete()
    for own, guests in ((owner.former_places, guest.former_places), (owner.claims, guest.claims)):
        guests.exclude(place__family__in=own.values("place__family")).update(player=owner)
        own.filter(place__family__in=owner.memberships.values("family")).delete()
    for place in owner.memberships.all():
        families.place_taken.send(None, place=place)


def _require_free_name(guest: Player, owner: Player) -> None:
    named, renamed = (owner, guest) if owner.name else (guest, owner)
    strangers = players.visible_places(renamed).exclude(
        family__in=named.memberships.values("family")
    )
    taken = strangers.exclude(player=renamed).values_list("player__name", flat=True)
    if named.name and is_among(named.name, taken):
        raise Refused(Notice.NAMESAKE_IN_FAMILY)


def _merge_places(other: Membership, kept: Membership) -> None:
    """Merge `other` into `kept`. Keep each day's first result and each week's best."""
    results = SharedResult.objects.filter(place__in=[other, kept]).order_by("-pk")
    weeks = WeekResult.objects.filter(place__in=[other, kept]).order_by("points")
    for rows, period in ((results, "day"), (weeks, "monday")):
        rows.exclude(pk__in=dict(rows.values_list(period, "pk")).values()).delete()
        rows.update(place=kept)
    for side in ("host", "guest"):
        Reservation.objects.filter(**{side: other}).update(**{side: kept})
    Reservation.objects.filter(host=kept, guest=F("host")).delete()
    other.former_holders.update(place=kept)
    Membership.with_vacant.filter(pk=kept.pk).update(since=min(kept.since, other.since))
    other.delete()
