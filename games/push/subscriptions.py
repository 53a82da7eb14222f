"""Which browsers a player gets messages in. A cookie says which of them is asking."""

import re
from typing import Any
from uuid import UUID

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from games.models import Player, Subscription
from games.people.visitors import keep_cookie

from .services import service_of

PUSH_COOKIE = "trekant_push"
MOST_BROWSERS = 10  # for a player; one more replaces the oldest
LONGEST_ENDPOINT = 2000


class BadSubscription(Exception):
    """Its text is for the player."""


def subscribe(
    request: HttpRequest, player: Player, endpoint: str, p256dh: str, auth: str
) -> Subscription:
    """Takes the browser over from whoever had it. Call `check` first."""
    fields = {"player": player, "p256dh": p256dh, "auth": auth, "registered_at": timezone.now()}
    with transaction.atomic():
        Player.objects.select_for_update().filter(pk=player.pk).first()  # so that the limit holds
        of_browser(request).exclude(endpoint=endpoint).delete()
        subscription, _ = Subscription.objects.update_or_create(fields, endpoint=endpoint)
        _keep_the_newest(player)
    return subscription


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


def of_browser(request: HttpRequest) -> QuerySet[Subscription]:
    """The asking browser's subscription, or none."""
    try:
        return Subscription.objects.filter(pk=UUID(request.COOKIES.get(PUSH_COOKIE, "")))
    except ValueError:
        return Subscription.objects.none()


def mark_browser(response: HttpResponseBase, subscription: Subscription) -> None:
    keep_cookie(response, PUSH_COOKIE, str(subscription.pk))


def forget_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    if PUSH_COOKIE in request.COOKIES:
        of_browser(request).delete()
        response.delete_cookie(PUSH_COOKIE, samesite="Lax")


def forget_other_browsers(request: HttpRequest, user_id: int) -> None:
    Subscription.objects.filter(player__user=user_id).exclude(pk__in=of_browser(request)).delete()


def hand_over(guest: Player, owner: Player) -> None:
    guest.subscriptions.update(player=owner)
    _keep_the_newest(owner)


def exported(player: Player) -> list[dict[str, Any]]:
    """Without the keys, which only serve to write to the browser."""
    rows = player.subscriptions.order_by("registered_at").values("endpoint", "registered_at")
    return [dict(row) for row in rows]
