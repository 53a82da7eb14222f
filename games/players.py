"""Who is asking. An account holder by their session, a guest by a cookie given on first play."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import BigIntegerField, Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from . import limits
from .models import Game, Player

GUEST_COOKIE = "trekant_guest"
GUEST_LIFETIME = timedelta(days=400)  # the longest that browsers keep a cookie


def guest_key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _identity(request: HttpRequest) -> tuple[str, int | str] | None:
    """The column of Player that picks out the visitor, and its value."""
    if request.user.is_authenticated:
        return "user_id", request.user.pk
    token = request.COOKIES.get(GUEST_COOKIE)
    return ("guest_key", guest_key(token)) if token else None


def find_player(request: HttpRequest) -> Player | None:
    identity = _identity(request)
    return Player.objects.filter(Q(identity)).first() if identity else None


# Written out, because having the ORM compose it took a fifth of each tap.
_PLAYER_COLUMNS = [field.attname for field in Player._meta.fields]
_OWN_GAME = (
    f"SELECT game.*, {', '.join(f'player.{each} AS owner_{each}' for each in _PLAYER_COLUMNS)} "
    "FROM games_game game JOIN games_player player ON player.id = game.player_id "
    "WHERE game.id = %s AND player.{} = %s"
)


def find_game(request: HttpRequest, game_id: int) -> Game | None:
    """One of the visitor's own games, with its player, in one query."""
    identity = _identity(request)
    if not identity or game_id > BigIntegerField.MAX_BIGINT:
        return None
    column, value = identity
    for game in Game.objects.raw(_OWN_GAME.format(column), [game_id, value]):
        values = [getattr(game, f"owner_{each}") for each in _PLAYER_COLUMNS]
        game.player = Player.from_db(game._state.db, _PLAYER_COLUMNS, values)
        return game
    return None


def find_or_create_player(request: HttpRequest) -> Player:
    """Pass the response through `remember`, or a new guest is lost."""
    if player := find_player(request):
        return player
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    limits.NEW_GUESTS.charge(request)
    # Never adopt a token that the browser offers: someone else may know it.
    token = request.COOKIES[GUEST_COOKIE] = secrets.token_urlsafe(32)
    return Player.objects.create(guest_key=guest_key(token))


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
