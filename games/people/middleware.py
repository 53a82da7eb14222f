"""The middleware finds the device by its cookie, and sets `request.player` to who is playing."""

import re
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.middleware import HtmxDetails

from games.models import Device, Player
from games.models.queries import compare_and_set, load_device
from games.shortcuts import is_htmx
from games.words.notices import Notice, Refused

from . import devices, limits, players
from .searches import Searches

DEVICE_COOKIE = "trekant_guest"
# Each sign-in has a cookie of its own, so that a late answer cannot overwrite a newer one.
SIGN_IN_COOKIES = "trekant_login_"
FORMS_COOKIE = "trekant_forms"  # tells receipts.py which browser sent a form
PLAYER_FIELD = "player"  # the field in which a form or a link names the person it was drawn for
_TOKEN = re.compile(r"[\w-]{1,100}", re.ASCII)

AnyView = TypeVar("AnyView", bound=Callable[..., HttpResponseBase])


class Request(HttpRequest):
    """This class declares, for type hints, what the middleware adds to a request."""

    player: Player | None  # None until someone first plays here
    people: list[Player]  # all on this device, in the order they came
    device: Device | None
    device_token: str
    sign_ins: dict[str, str]  # the secrets that the browser has or is to get, by cookie
    initial_cookies: dict[str, str]  # those that were in use when the request arrived
    is_stranger: bool  # we have looked, and nobody is on this device
    refusal_url: str  # the page that shows an uncaught refusal; if empty, the front page
    searches: Searches
    htmx: HtmxDetails


def same_for_everyone(view: AnyView) -> AnyView:
    """Mark a view whose response is the same for all and can be cached. It gets no player."""
    view.is_for_anyone = True  # type: ignore[attr-defined]
    return view


def for_any_person(view: AnyView) -> AnyView:
    """Mark a view that does the same whichever of the device's people is playing."""
    view.is_for_any_person = True  # type: ignore[attr-defined]
    return view


class PlayerMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.player, request.people, request.device = None, [], None
        request.searches, request.refusal_url = Searches.paid_by(request), ""
        request.is_stranger, request.initial_cookies = False, {}
        response = self.get_response(request)
        if request.method == "POST" and request.player:
            _set_to_today(request.player, "last_played")
        in_use = _cookies_in_use(request)
        is_whole_page = response.status_code == 200 and not is_htmx(request)
        for name, value in in_use.items():
            # Every whole page renews the cookies, since a copy of a cookie expires on its own.
            if is_whole_page or request.COOKIES.get(name) != value:
                set_cookie(response, name, value, players.KEPT_FOR)
        for name in request.initial_cookies.keys() - in_use.keys() - {DEVICE_COOKIE}:
            response.delete_cookie(name, samesite="Lax")
        return response

    def process_view(self, request: Request, view: object, *arguments: Any) -> None:
        if hasattr(view, "is_for_anyone"):
            return
        cookies = request.COOKIES
        request.sign_ins = {k: v for k, v in cookies.items() if k.startswith(SIGN_IN_COOKIES)}
        request.device_token = _device_token(request)
        load_people(request)
        if not request.device and settings.SESSION_COOKIE_NAME in cookies:
            _load_by_session(request)
        if request.device:
            _set_to_today(request.device, "last_used")
        request.initial_cookies = _cookies_in_use(request)


def _device_token(request: Request) -> str:
    """Return the device's token, even an unknown one, since a restored database may know it."""
    if _TOKEN.fullmatch(token := request.COOKIES.get(DEVICE_COOKIE, "")):
        return token
    if request.method == "POST" and (secret := request.COOKIES.get(FORMS_COOKIE)):
        # Two tabs that both play for the first time then get the same token.
        return salted_hmac("device", ascii(secret), algorithm="sha256").hexdigest()
    return ""


def _load_by_session(request: Request) -> None:
    """Find the device of a sign-in from release 1 or 2, whose `sessionid` is its token."""
    token = request.device_token
    request.device_token = request.COOKIES[settings.SESSION_COOKIE_NAME]
    load_people(request)
    if request.player is None:
        request.device_token = token  # the cookie may be another site's, on another port
        return
    with suppress(ValidationError):
        own = request.player.subscriptions.filter(pk=request.COOKIES.get("trekant_push", ""))
        own.filter(device=None).update(device=request.device)


def load_people(request: Request) -> None:
    """Load the device's people into the request. Call it again after someone comes or goes."""
    if request.device_token:
        keys = set(map(devices.key_of, request.sign_ins.values()))
        found = load_device(devices.key_of(request.device_token), keys)
        request.device, request.people, request.player = found
    request.is_stranger = request.player is None


def _cookies_in_use(request: Request) -> dict[str, str]:
    if not (device := request.device):
        return {}
    own = {k: v for k, v in request.sign_ins.items() if devices.key_of(v) in device.secrets}
    return {DEVICE_COOKIE: request.device_token, **own}


def _set_to_today(row: Device | Player, field: str) -> None:
    """Set a date field to today, but never move it back, since the clock may be wrong."""
    if getattr(row, field) < (today := timezone.localdate()):
        compare_and_set(row, {field: today})


def set_cookie(response: HttpResponseBase, name: str, value: str, life: timedelta | None) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, life, secure=secure, httponly=True, samesite="Lax")


def person_here(request: Request, player_id: int | None) -> Player | None:
    return next((each for each in request.people if each.pk == player_id), None)


def ensure_player(request: Request, among: Iterable[str | None] = ()) -> Player:
    """Return the visitor's player. A new one gets a portrait that is not `among` these."""
    return request.player or new_person(request, among=among)


def new_person(request: Request, name: str = "", among: Iterable[str | None] = ()) -> Player:
    """Make a person and put them on this device as the one who is playing, or refuse."""
    with transaction.atomic():
        limits.NEW_GUESTS.charge(request)
        portrait = players.spare_portrait(request.people, among)
        player = Player.objects.create(name=name, portrait=portrait)
        _add_to_device(request, player)
    return request.player or player


@transaction.atomic
def put_on_device(request: Request, player: Player, *, anew: bool = False) -> None:
    """Put a person on this device as the one who is playing, or refuse.

    With `anew`, an account that is here already gets a new secret, so that no copy of the browser's
    cookies opens it any longer.
    """
    if request.device and person_here(request, player.pk) and not anew:
        devices.choose(request.device, player)
        load_people(request)
    else:
        players.lock(player)
        _add_to_device(request, player)


def _add_to_device(request: Request, player: Player) -> None:
    request.device_token = request.device_token or secrets.token_urlsafe(32)
    device, secret = devices.locked(request.device_token), secrets.token_urlsafe(32)
    device.secrets |= set(map(devices.key_of, request.sign_ins.values()))
    devices.add(device, player, devices.key_of(secret) if player.user_id else "")
    if player.user_id:
        request.sign_ins[SIGN_IN_COOKIES + secrets.token_hex(4)] = secret
    request.initial_cookies = {}  # keeps a replaced cookie, which a restored backup may need
    load_people(request)
    assert request.device
    _set_to_today(request.device, "last_used")


@transaction.atomic
def sign_the_others_out(request: Request) -> None:
    """Make this browser the only one that can reach the person who is playing, or refuse."""
    player, device = request.player, request.device
    if not (player and device):
        raise Refused(Notice.PERSON_GONE)
    devices.remove_from_other_devices(player, device)
    if not devices.usable_residences(device).filter(player=player).exists():
        raise Refused(Notice.PERSON_GONE)  # another of their devices has just done the same
    if player.user_id:
        put_on_device(request, player, anew=True)
