"""Which devices a player gets messages on. People who share one share its endpoint."""

import re
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from games.models import Device, Player, Subscription
from games.people import players

from .services import service_of

ADDRESSEE = "besked"  # in the query of a message to a shared device: the subscription's id
MOST_BROWSERS = 10  # for a player; one more replaces the oldest
LONGEST_ENDPOINT = 2000


class BadSubscription(Exception):
    """Its text is for the player."""


@transaction.atomic
def subscribe(device: Device, player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """The others on the device follow to its new endpoint. Call `check` first."""
    address = {"endpoint": endpoint, "p256dh": p256dh, "auth": auth}
    players.hold(player)
    Subscription.objects.filter(endpoint=endpoint).exclude(device=device).delete()
    renew(device, **address)
    device.subscriptions.update_or_create(
        player=player, defaults={**address, "registered_at": timezone.now()}
    )
    _keep_the_newest(player)


def renew(device: Device, endpoint: str, p256dh: str, auth: str) -> None:
    """The browser has changed its subscription by itself. Call `check` first."""
    device.subscriptions.update(endpoint=endpoint, p256dh=p256dh, auth=auth)


def check(endpoint: str, p256dh: str, auth: str) -> None:
    if len(endpoint) > LONGEST_ENDPOINT or not service_of(endpoint):
        raise BadSubscription("Din browser bruger en beskedtjeneste, som vi ikke sender til.")
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(p256dh, 65))
        _decoded(auth, 16)
    except ValueError:
        raise BadSubscription("Din browser sendte nøgler, som vi ikke kan bruge.") from None


def _decoded(key: str, size: int) -> bytes:
    padded_length = (size + 2) // 3 * 4
    if len(key) <= padded_length and re.fullmatch(r"[A-Za-z0-9_-]+=*", key):
        raw = urlsafe_base64_decode(key)
        if len(raw) == size:
            return raw
    raise ValueError(f"not {size} bytes in base64url")


def _keep_the_newest(player: Player) -> None:
    newest_first = player.subscriptions.order_by("-registered_at").values_list("pk", flat=True)
    Subscription.objects.filter(pk__in=list(newest_first[MOST_BROWSERS:])).delete()


def hand_over(guest: Player, owner: Player) -> None:
    twice = owner.subscriptions.values("endpoint")
    guest.subscriptions.exclude(endpoint__in=twice).update(player=owner)
    _keep_the_newest(owner)


def exported(player: Player) -> list[dict[str, Any]]:
    """Without the keys, which only serve to write to the browser."""
    rows = player.subscriptions.order_by("registered_at").values("endpoint", "registered_at")
    return [dict(row) for row in rows]
