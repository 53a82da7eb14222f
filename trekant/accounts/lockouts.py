"""What django-axes counts, and what a player is told of it."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.people.limits import network_of
from trekant.operations.errors import error_page

from .models import User
from .spelling import login_name

WARNED_FROM = 2  # tries left
_RECOVERY = "RECOVERY "  # no login name has capitals


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares a count. Wrong passwords do not use up the code's tries."""
    credentials = credentials or {}
    name = login_name(credentials.get("username") or request.POST.get("username", ""))
    return (_RECOVERY * ("recovery_code" in credentials) + name)[:255]


def throttled_address(request: HttpRequest) -> str:
    return network_of(request).partition("/")[0]


def warning(request: HttpRequest) -> str:
    """After a failure."""
    left = settings.AXES_FAILURE_LIMIT - (getattr(request, "axes_failures_since_start", 0) or 0)
    if not 0 < left <= WARNED_FROM:
        return ""
    return f" Du har {'ét' if left == 1 else 'to'} forsøg tilbage, før du må vente et kvarter."


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    advice = "Vent et kvarter, og prøv så igen. Du kan sagtens spille imens."
    if "recovery_code" in request.POST:
        return error_page(request, 429, ("For mange forsøg", advice))
    advice += " Har du din gendannelseskode, kan du bruge den med det samme."
    way_out = ("Brug gendannelseskoden", reverse("accounts:recover"))
    return error_page(request, 429, ("For mange forsøg", advice), way_out)


def forget_failures(user: User) -> None:
    for name in (user.username, _RECOVERY + user.username):
        reset(username=name)
