"""A browser subscribes to messages at a known push service, with the site's public key."""

import re
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.models import Device, Player
from games.people import players
from games.words.notices import Refused

from .models import Parcel, Subscription, Topic

# A leading dot stands for any host below that name.
_SERVICES = {
    "fcm.googleapis.com": "Google",
    "jmt17.google.com": "Google",  # Chromium, outside its stable channel
    ".push.services.mozilla.com": "Mozilla",
    ".push.apple.com": "Apple",
    ".notify.windows.com": "Microsoft",
}
# These patterns are stricter than a URL parser, so that none can find another host in what passes.
_PATH = r"/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*"
_ENDPOINT = re.compile(rf"https://((?:[a-z0-9-]+\.)+[a-z]+)(?::443)?{_PATH}")
_FALLBACK_SUBJECT = "mailto:trekantdomino@example.com"
ADDRESSEE = "besked"  # the query field for the subscription's id, in a shared device's messages
MOST_BROWSERS = 10  # for a player; one more replaces the oldest
_LONGEST_ENDPOINT = 2000
_NO_TOPICS = {each.value: False for each in Topic}


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derive the site's VAPID key from the secret key, so servers that share one share both."""
    digest = salted_hmac("games.push.vapid", "private key", algorithm="sha256").digest()
    # A number of 255 bits is always below the curve's order.
    return ec.derive_private_key((int.from_bytes(digest) >> 1) + 1, ec.SECP256R1())


def public_key() -> str:
    """Return the site's public key as a browser's `applicationServerKey`."""
    key = private_key().public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def vapid_subject() -> str:
    """Return the address that a service may contact. Apple refuses one that is not public."""
    host = urlsplit(settings.BASE_URL).hostname or ""
    is_public = re.fullmatch(r".+\.(?!(localhost|local|lan|internal|test)$)[a-z][a-z0-9-]+", host)
    return f"https://{host}" if is_public else _FALLBACK_SUBJECT


def service_of(endpoint: str) -> str | None:
    """Return the name of the endpoint's push service, or None if we do not send to it."""
    extra_origin: str = settings.PUSH_ORIGIN
    if extra_origin and re.fullmatch(re.escape(extra_origin) + _PATH, endpoint):
        return extra_origin
    if match := _ENDPOINT.fullmatch(endpoint):
        for host, name in _SERVICES.items():
            if match[1] == host or (host.startswith(".") and match[1].endswith(host)):
                return name
    return None


def check(endpoint: str, p256dh: str, auth: str) -> None:
    """Refuse an endpoint at an unknown service, and keys that cannot be used."""
    if len(endpoint) > _LONGEST_ENDPOINT or not service_of(endpoint):
        raise Refused("Din browser bruger en beskedtjeneste, som vi ikke sender til.")
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode_key(p256dh, 65))
        _decode_key(auth, 16)
    except ValueError:
        raise Refused("Din browser sendte nøgler, som vi ikke kan bruge.") from None


def _decode_key(key: str, size: int) -> bytes:
    padded_length = (size + 2) // 3 * 4
    if len(key) <= padded_length and re.fullmatch(r"[A-Za-z0-9_-]+=*", key):
        raw = urlsafe_base64_decode(key)
        if len(raw) == size:
            return raw
    raise ValueError(f"not {size} bytes in base64url")


@transaction.atomic
def subscribe(
    device: Device, player: Player, endpoint: str, p256dh: str, auth: str, *, topic: Topic
) -> None:
    """Subscribe the player, and move the others here to the new endpoint. Call `check` first."""
    address = {"endpoint": endpoint, "p256dh": p256dh, "auth": auth}
    players.lock(player)
    Subscription.objects.filter(endpoint=endpoint).exclude(device=device).delete()
    renew(device, **address)
    changes = {**address, "registered_at": timezone.now(), topic.value: True}
    device.subscriptions.update_or_create(
        player=player, defaults=changes, create_defaults=_NO_TOPICS | changes
    )
    _keep_the_newest(player)


@transaction.atomic
def unsubscribe(device: Device, player: Player, topic: Topic) -> None:
    """End the player's messages of one topic on this device, also those that wait."""
    own = device.subscriptions.filter(player=player)
    own.update(**{topic.value: False})
    own.filter(**_NO_TOPICS).delete()
    Parcel.objects.filter(subscription__in=own, topic=topic).delete()


def renew(device: Device, endpoint: str, p256dh: str, auth: str) -> None:
    """Move all of the device's subscriptions to a new endpoint and keys. Call `check` first."""
    device.subscriptions.update(endpoint=endpoint, p256dh=p256dh, auth=auth)


def _keep_the_newest(player: Player) -> None:
    newest_first = player.subscriptions.order_by("-registered_at").values_list("pk", flat=True)
    Subscription.objects.filter(pk__in=list(newest_first[MOST_BROWSERS:])).delete()


def merge(guest: Player, owner: Player) -> None:
    for topic in Topic:
        wanted = guest.subscriptions.filter(**{topic.value: True}).values("endpoint")
        owner.subscriptions.filter(endpoint__in=wanted).update(**{topic.value: True})
    owners_endpoints = owner.subscriptions.values("endpoint")
    guest.subscriptions.exclude(endpoint__in=owners_endpoints).update(player=owner)
    _keep_the_newest(owner)


def exported(player: Player) -> list[dict[str, Any]]:
    """Export the subscriptions without their keys, which only serve to write to the browser."""
    return [
        {"endpoint": each.endpoint, "registered_at": each.registered_at, "topics": each.topics}
        for each in player.subscriptions.order_by("registered_at")
    ]
