"""The people on a device, one of whom is playing now. A person can be on several devices.

A device's cookie never changes, so no late answer, copy or restored backup can lose its guests.
Since another may know that cookie, an account is opened by a second secret, made at each sign-in.
"""

import hashlib
from typing import Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet

from games.models import Device, Player, Residence, Transfer
from games.words.notices import Notice, Refused

from . import players

MOST_PEOPLE = 12  # on one device
WORTH_KEEPING = 7  # finished games, as in a week's streak


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def locked(token: str) -> Device:
    """In a transaction, lock the device that has this cookie. It is made if it is new."""
    return Device.objects.select_for_update().get_or_create(key=key_of(token))[0]


def usable_residences(device: Device) -> QuerySet[Residence]:
    """The residences that the asking browser has the cookies for."""
    return device.residences.filter(secret__in=device.secrets)


def add(device: Device, player: Player, secret: str = "") -> None:
    """With both locked, put the person there as the one who is playing. Raises Refused.

    The secret replaces any that this browser had for them.
    """
    if (
        usable_residences(device).exclude(player=player).values("player").distinct().count()
        >= MOST_PEOPLE
    ):
        raise Refused(Notice.DEVICE_FULL)
    own = usable_residences(device).filter(player=player)
    residence = own.first() or Residence(device=device, player=player)
    own.exclude(pk=residence.pk).delete()
    residence.secret, residence.chosen = secret, _next_turn(device)
    residence.save()


def choose(device: Device, player: Player) -> None:
    usable_residences(device).filter(player=player).update(chosen=_next_turn(device))


def _next_turn(device: Device) -> int:
    return int(device.residences.aggregate(last=Max("chosen", default=0))["last"]) + 1


def other_residences(player: Player, device: Device | None) -> QuerySet[Residence]:
    """Every way to the person that this browser does not have."""
    everywhere = player.residences.all()
    return everywhere.exclude(pk__in=usable_residences(device)) if device else everywhere


def is_only_way(player: Player, device: Device) -> bool:
    return not player.user_id and not other_residences(player, device).exists()


@transaction.atomic
def remove_person(device: Device, player: Player) -> bool:
    """False, with nothing changed, if nobody could then reach the person's data."""
    players.lock(player)
    if is_only_way(player, device):
        return False
    usable_residences(device).filter(player=player).delete()
    device.subscriptions.filter(player=player).delete()
    Transfer.objects.filter(player=player).delete()
    drop_if_empty(Device.objects.filter(pk=device.pk))
    return True


@transaction.atomic
def remove_from_other_devices(player: Player, device: Device | None) -> None:
    """With no device, the person is taken off all of them."""
    players.lock(player)
    others, subscriptions = (
        other_residences(player, device),
        player.subscriptions.all(),
    )
    homes = list(others.values_list("device", flat=True))
    others.delete()
    (subscriptions.exclude(device=device) if device else subscriptions).delete()
    Transfer.objects.filter(player=player).delete()
    drop_if_empty(Device.objects.filter(pk__in=homes))


def is_due_a_warning(player: Player) -> bool:
    """True once, when a guest has finished so many games that a lost phone would matter."""
    if player.user_id or player.was_warned:
        return False
    unwarned = Player.objects.filter(pk=player.pk, was_warned=False)
    has_history = player.seats.exclude(score=None).count() >= WORTH_KEEPING
    return has_history and bool(unwarned.update(was_warned=True))


@transaction.atomic
def drop_if_empty(devices: QuerySet[Device]) -> None:
    empty = devices.filter(~Exists(Residence.objects.filter(device=OuterRef("pk"))))
    # They are asked for again under the lock, since someone may be moving in.
    ids = list(empty.select_for_update().order_by("pk").values_list("pk", flat=True))
    empty.filter(pk__in=ids).delete()


def exported(player: Player) -> list[dict[str, Any]]:
    days = player.residences.order_by("pk").values_list("device__last_used", flat=True)
    return [{"last_played": day} for day in days]
