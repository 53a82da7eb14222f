"""Who is asking: the device by its cookie, the people on it, and the one who is playing now."""

import secrets
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from games.models import Device, Player
from games.models.queries import load_device

from . import devices, limits
from .faces import spare_portrait
from .searches import Searches

DEVICE_COOKIE = "trekant_guest"
COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers keep one
DRAWN_FOR = "player"  # the field in which a form or a link names the person it was drawn for

AnyView = TypeVar("AnyView", bound=Callable[..., HttpResponseBase])


class Request(HttpRequest):
    """A request as views get it, for annotations."""

    player: Player | None  # None until someone first plays here
    people: list[Player]  # all on this device, in the order they came
    device: Device | None
    device_token: str
    searches: Searches
    htmx: HtmxDetails


def for_anyone(view: AnyView) -> AnyView:
    """The view's answer is the same for all and can be cached, so it gets no `request.player`."""
    view.is_for_anyone = True  # type: ignore[attr-defined]
    return view


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.player, request.people, request.device = None, [], None
        request.searches = Searches.paid_by(request)
        request.device_token = offered = request.COOKIES.get(DEVICE_COOKIE, "")
        response = self.get_response(request)
        if request.device and (request.method == "POST" or request.device_token != offered):
            _note_the_day(request.device, request.player)
            keep_cookie(response, DEVICE_COOKIE, request.device_token)  # its life starts anew
        elif offered and not request.device_token:
            response.delete_cookie(DEVICE_COOKIE, samesite="Lax")
        return response

    def process_view(self, request: Request, view: object, *arguments: Any) -> None:
        if request.device_token and not hasattr(view, "is_for_anyone"):
            _look_up(request)
            if request.device and request.device.renews:
                devices.settle(request.device)


def _look_up(request: Request) -> None:
    request.device, request.people = load_device(devices.key_of(request.device_token))
    playing = request.device and person_here(request, request.device.playing_id)
    request.player = playing or next(iter(request.people), None)


def person_here(request: Request, player_id: int | None) -> Player | None:
    return next((each for each in request.people if each.pk == player_id), None)


def ensure_player(request: Request, among: Iterable[str | None] = ()) -> Player:
    """The visitor's player, made now if this is their first play, with none of these portraits."""
    return request.player or new_person(request, among=among)


def new_person(request: Request, name: str = "", among: Iterable[str | None] = ()) -> Player:
    """On this device, and playing now. Raises Refused."""
    limits.NEW_GUESTS.charge(request)
    with transaction.atomic():
        player = Player.objects.create(name=name, portrait=spare_portrait(request.people, among))
        if request.device:
            devices.add(request.device, player)
            _look_up(request)
        else:
            admit(request, player)
    return request.player or player


@transaction.atomic
def admit(request: Request, player: Player) -> None:
    """Put a person on this device, as the one who is playing. Raises Refused.

    Under a new cookie, since someone else may know the one that the browser offers.
    """
    token = secrets.token_urlsafe(32)
    devices.add(devices.renewal(request.device, token), player)
    request.device_token = token
    _look_up(request)


def notice_departure(request: Request) -> None:
    """After someone has left this device. With the last one, the cookie goes too."""
    if request.device:
        devices.drop_if_empty(Device.objects.filter(pk=request.device.pk))
    _look_up(request)
    if not request.device:
        request.device_token = ""


def _note_the_day(device: Device, player: Player | None) -> None:
    today = timezone.localdate()
    if device.last_played != today:
        Device.objects.filter(pk=device.pk).update(last_played=today)
    if player and player.last_played != today:
        Player.objects.filter(pk=player.pk).update(last_played=today)


def keep_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_LIFETIME, secure=secure, httponly=True, samesite="Lax")
