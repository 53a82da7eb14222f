"""A device is a browser that holds several people, one of whom is playing now.

A `Residence` puts one person on one device, and a person can have several. A device's cookie never
changes, so no late response, copy or restored backup can lose its guests. Since someone else may
know that cookie, an account also needs a second secret, which is made at each sign-in.
"""

import hashlib
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.models import Device, Player, Residence, Transfer
from games.models.prepared import prepared
from games.words.notices import Notice, Refused

from . import players

MOST_PEOPLE = 12  # on one device
_GAMES_BEFORE_WARNING = 7  # finished games, as in a week's streak


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def locked(token: str) -> Device:
    """Lock the device that has this cookie, making it if it is new. Call it in a transaction."""
    [device] = Device.objects.bulk_create(
        [Device(key=key_of(token))],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["key"],
    )
    return device


def usable_residences(device: Device) -> QuerySet[Residence]:
    """Return the device's residences that the requesting browser has the cookies for."""
    return device.residences.filter(secret__in=device.secrets)


def add(device: Device, player: Player, secret: str = "") -> None:
    """Put the person on the device as the one who is playing. The caller has locked both.

    The secret replaces any that this browser had for them. A full device is refused.
    """
    everyone = _residences_on(device)
    usable = [each for each in everyone if each.secret in device.secrets]
    if len({each.player_id for each in usable} - {player.pk}) >= MOST_PEOPLE:
        raise Refused(Notice.DEVICE_FULL)
    own = [each for each in usable if each.player_id == player.pk]
    residence, *surplus = own or [Residence(device=device, player=player)]
    for each in surplus:
        each.delete()
    residence.secret, residence.chosen = secret, _next_chosen(everyone)
    residence.save()


def choose(device: Device, player: Player) -> None:
    """Make this person the one who is playing on the device."""
    chosen = _next_chosen(_residences_on(device))
    usable_residences(device).filter(player=player).update(chosen=chosen)


@prepared()
def _residences_on(device: Device) -> QuerySet[Residence]:
    return Residence.objects.filter(device=device).order_by("pk")


def _next_chosen(residences: list[Residence]) -> int:
    return max((each.chosen for each in residences), default=0) + 1


def other_residences(player: Player, device: Device | None) -> QuerySet[Residence]:
    """Return the person's residences that this browser cannot use."""
    everywhere = player.residences.all()
    return everywhere.exclude(pk__in=usable_residences(device)) if device else everywhere


def is_only_device(player: Player, device: Device) -> bool:
    """Tell whether the person is a guest whom only this browser can reach."""
    return not player.user_id and not other_residences(player, device).exists()


@transaction.atomic
def remove_person(device: Device, player: Player) -> bool:
    """Take the person off the device, unless nobody could then reach them. Tell which it was."""
    players.lock(player)
    if is_only_device(player, device):
        return False
    usable_residences(device).filter(player=player).delete()
    device.subscriptions.filter(player=player).delete()
    Transfer.objects.filter(player=player).delete()
    drop_if_empty(Device.objects.filter(pk=device.pk))
    return True


@transaction.atomic
def remove_from_other_devices(player: Player, device: Device | None) -> None:
    """Take the person off every device but this one, or off all of them if it is None."""
    players.lock(player)
    others, subscriptions = other_residences(player, device), player.subscriptions.all()
    device_ids = list(others.values_list("device", flat=True))
    others.delete()
    (subscriptions.exclude(device=device) if device else subscriptions).delete()
    Transfer.objects.filter(player=player).delete()
    drop_if_empty(Device.objects.filter(pk__in=device_ids))


@transaction.atomic
def drop_if_empty(devices: QuerySet[Device]) -> None:
    empty = devices.filter(~Exists(Residence.objects.filter(device=OuterRef("pk"))))
    # The delete checks again under the lock, since someone may just have been added.
    ids = list(empty.select_for_update().order_by("pk").values_list("pk", flat=True))
    empty.filter(pk__in=ids).delete()


def note_lost_phone_warning(player: Player) -> bool:
    """Return True once, when a guest has finished so many games that a lost phone would matter."""
    if player.user_id or player.was_warned:
        return False
    unwarned = Player.objects.filter(pk=player.pk, was_warned=False)
    has_history = player.seats.exclude(score=None).count() >= _GAMES_BEFORE_WARNING
    return has_history and bool(unwarned.update(was_warned=True))


def exported(player: Player) -> list[dict[str, Any]]:
    days = player.residences.order_by("pk").values_list("device__last_used", flat=True)
    return [{"last_played": day} for day in days]
