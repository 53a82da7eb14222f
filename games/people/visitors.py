"""Who is asking. An account holder by their session, a guest by a cookie given on first play."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from games.models import Player
from games.models.queries import load_guest
from games.words.notices import Notice, Refused

from . import limits
from .searches import Searches

GUEST_COOKIE = "trekant_guest"
COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers keep one

AnyView = TypeVar("AnyView", bound=Callable[..., HttpResponseBase])


class Request(HttpRequest):
    """A request as views get it, for annotations."""

    player: Player | None  # None until they first play
    guest_token: str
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
        request.player, request.searches = None, Searches.paid_by(request)
        request.guest_token = request.COOKIES.get(GUEST_COOKIE, "")
        response = self.get_response(request)
        if request.player and request.method == "POST":
            _remember(request, response, request.player)
        return response

    def process_view(self, request: Request, view: object, *arguments: Any) -> None:
        if hasattr(view, "is_for_anyone"):
            return
        if request.user.is_authenticated:
            request.player = Player.objects.filter(user=request.user).first()
        elif request.guest_token:
            request.player = load_guest(guest_key(request.guest_token))


def guest_key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def ensure_player(request: Request) -> Player:
    """The visitor's player, made now if this is their first play."""
    if request.player:
        return request.player
    if request.user.is_authenticated:
        try:
            request.player = Player.objects.get_or_create(user=request.user)[0]
        except IntegrityError:  # the account has just been deleted
            raise Refused(Notice.STALE) from None
    else:
        limits.NEW_GUESTS.charge(request)
        # Never the token that the browser offers: someone else may know it.
        request.guest_token = secrets.token_urlsafe(32)
        request.player = Player.objects.create(guest_key=guest_key(request.guest_token))
    return request.player


def _remember(request: Request, response: HttpResponse, player: Player) -> None:
    """Each day of play starts the cookie's life anew."""
    today = timezone.localdate()
    if player.last_played != today:
        Player.objects.filter(pk=player.pk).update(last_played=today)
    if request.user.is_authenticated:
        if request.session.get("last_played") != str(today):
            request.session["last_played"] = str(today)
    elif not player.user_id:
        keep_cookie(response, GUEST_COOKIE, request.guest_token)


def keep_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_LIFETIME, secure=secure, httponly=True, samesite="Lax")
