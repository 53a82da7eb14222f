"""What django-axes counts, and what a player is told of it."""

from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.utils import reset
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.tables.limits import network_of
from trekant.operations.errors import error_page

from . import receipts
from .models import User
from .spelling import login_name

WARNED_FROM = 2  # tries left
_RECOVERY = "RECOVERY "  # no login name has capitals


class Handler(AxesDatabaseHandler):
    """A wrong form that is sent twice is one guess, and uses up one try."""

    @transaction.atomic  # so that a double waits until its twin is counted
    def user_login_failed(
        self, sender: Any, credentials: dict[str, Any], request: Any = None, **details: Any
    ) -> None:
        purpose = f"wrong guess at {throttled_name(request, credentials)}"
        # A guess made during a lockout was never tried, so it must not be free afterwards.
        if request.axes_locked_out or receipts.write_once(request, purpose):
            super().user_login_failed(sender, credentials, request, **details)
        else:
            request.axes_failures_since_start = self.get_failures(request, credentials)
            request.axes_locked_out = self.is_locked(request, credentials)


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
