"""The people on a device, one of whom is playing now. A person can be on several devices."""

import hashlib
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Device, Player, Residence, Subscription, Transfer
from games.words.notices import Notice, Refused

MOST_PEOPLE = 12  # on one device
WORTH_KEEPING = 7  # finished games, as in a week's streak


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def renewal(old: Device | None, token: str) -> Device:
    """A copy under a new cookie. The old one works until `settle`, since an answer can get lost."""
    device = Device.objects.create(key=key_of(token), renews=old.pk if old else None)
    if old:
        kept = old.residences.order_by("pk").values("player_id", "recovery_seed")
        Residence.objects.bulk_create(Residence(device=device, **each) for each in kept)
    return device


@transaction.atomic
def settle(device: Device) -> None:
    """The browser has shown its new cookie."""
    people = device.residences.values("player")
    Subscription.objects.filter(device=device.renews, player__in=people).update(device=device)
    Device.objects.filter(pk=device.renews or 0).delete()
    Device.objects.filter(pk=device.pk).update(renews=None)


@transaction.atomic
def add(device: Device, player: Player) -> None:
    """They become the one who is playing. Raises Refused."""
    _hold(player)
    if not choose(device, player):  # which also locks the device, so that the limit holds
        raise Refused(Notice.PERSON_GONE)
    if device.residences.exclude(player=player).count() >= MOST_PEOPLE:
        raise Refused(Notice.DEVICE_FULL)
    device.residences.get_or_create(player=player)


def choose(device: Device, player: Player) -> bool:
    return bool(Device.objects.filter(pk=device.pk).update(playing=player))


def others_of(player: Player, device: Device) -> QuerySet[Residence]:
    """The person's other devices, less renewals that no browser ever got."""
    return player.residences.exclude(device=device).filter(device__renews=None)


def is_only_way(player: Player, device: Device) -> bool:
    return not player.user_id and not others_of(player, device).exists()


@transaction.atomic
def take_off(device: Device, player: Player) -> bool:
    """False, with nothing changed, if nobody could then reach the person's data."""
    _hold(player)
    if is_only_way(player, device):
        return False
    for model in (Residence, Subscription):
        model.objects.filter(player=player, device=device).delete()
    Transfer.objects.filter(player=player).delete()
    return True


@transaction.atomic
def take_off_the_others(player: Player, device: Device | None) -> None:
    _hold(player)
    if not player.user_id and not player.residences.filter(device=device).exists():
        raise Refused(Notice.PERSON_GONE)  # another of them has just done the same
    for model in (Residence, Subscription):
        model.objects.filter(player=player).exclude(device=device.pk if device else 0).delete()
    Transfer.objects.filter(player=player).delete()


def is_due_a_warning(player: Player) -> bool:
    """True once, when a guest has finished so many games that a lost phone would matter."""
    if player.user_id or player.was_warned:
        return False
    unwarned = Player.objects.filter(pk=player.pk, was_warned=False)
    has_history = player.seats.exclude(score=None).count() >= WORTH_KEEPING
    return has_history and bool(unwarned.update(was_warned=True))


def drop_if_empty(devices: QuerySet[Device]) -> None:
    devices.filter(residences=None).delete()


def exported(player: Player) -> list[dict[str, Any]]:
    days = player.residences.filter(device__renews=None).order_by("pk")
    return [{"last_played": day} for day in days.values_list("device__last_played", flat=True)]


def _hold(player: Player) -> None:
    """Locks them, and keeps a guest who has just arrived somewhere from expiring."""
    day = F("last_played") if player.user_id else timezone.localdate()
    if not Player.objects.filter(pk=player.pk).update(last_played=day):
        raise Refused(Notice.PERSON_GONE)
