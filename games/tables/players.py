"""Who is asking. An account holder by their session, a guest by a cookie given on first play."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Player
from games.words.notices import Notice

from . import limits
from .refusals import Refused

GUEST_COOKIE = "trekant_guest"
GUEST_LIFETIME = timedelta(days=400)  # the longest that browsers keep a cookie


def guest_key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _identity(request: HttpRequest) -> tuple[str, int | str] | None:
    """The field of Player that picks out the visitor, and its value."""
    if request.user.is_authenticated:
        return "user_id", request.user.pk
    token = request.COOKIES.get(GUEST_COOKIE)
    return ("guest_key", guest_key(token)) if token else None


def find_player(request: HttpRequest) -> Player | None:
    identity = _identity(request)
    return Player.objects.filter(Q(identity)).first() if identity else None


def visitor_among(request: HttpRequest, players: Iterable[Player]) -> Player | None:
    if identity := _identity(request):
        field, value = identity
        return next((player for player in players if getattr(player, field) == value), None)
    return None


def find_or_create_player(request: HttpRequest) -> Player:
    """Pass the response through `remember`, or a new guest is lost."""
    if player := find_player(request):
        return player
    if request.user.is_authenticated:
        try:
            return Player.objects.get_or_create(user=request.user)[0]
        except IntegrityError:  # the account has just been deleted
            raise Refused(Notice.STALE) from None
    limits.NEW_GUESTS.charge(request)
    token = request.COOKIES[GUEST_COOKIE] = _new_token(request)
    return Player.objects.get_or_create(guest_key=guest_key(token))[0]


def find_resending_guest(request: HttpRequest) -> Player | None:
    """The guest that this same form has made already. Pass the response through `remember`."""
    if find_player(request) or request.user.is_authenticated:
        return None
    token = _new_token(request)
    if player := Player.objects.filter(guest_key=guest_key(token)).first():
        request.COOKIES[GUEST_COOKIE] = token
    return player


def _new_token(request: HttpRequest) -> str:
    """Never one that the browser offers: someone else may know it.

    A form sent twice must make one guest, whichever reply the browser keeps. So the token is
    derived from the form's CSRF token, which is new on each page and known to that page alone.
    """
    form = request.POST.get("csrfmiddlewaretoken") or secrets.token_hex()
    return salted_hmac("guest", form, algorithm="sha256").hexdigest()


def remember(request: HttpRequest, response: HttpResponseBase, player: Player) -> None:
    """Renew the cookie, as play does."""
    today = timezone.localdate()
    if player.last_played != today:
        Player.objects.filter(pk=player.pk).update(last_played=today)
    if request.user.is_authenticated:
        if request.session.get("last_played") != str(today):
            request.session["last_played"] = str(today)  # a changed session starts its life anew
        return
    response.set_cookie(
        GUEST_COOKIE,
        request.COOKIES[GUEST_COOKIE],
        max_age=GUEST_LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
