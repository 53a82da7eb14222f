"""A recovery code is a second way to authenticate, and django-axes throttles both ways.

Only a seed is kept meanwhile, which gives no code without the site's secret key.
"""

import secrets
from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.hashers import check_password, make_password
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.models import Residence
from games.people.devices import usable_residences
from games.people.limits import network_of
from games.people.middleware import Request
from games.people.transfers import CODE_LETTERS, bare_code, folded_code, grouped_code
from trekant.errors import error_page

from .models import User, login_name

WARNED_FROM = 2  # tries left
_RECOVERY = "RECOVERY "  # no login name has capitals
_LENGTH = 16


class RecoveryCodeBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        if "recovery_code" not in credentials:
            return None
        user = User.objects.filter(username=login_name(credentials["username"])).first()
        if user and is_recovery_code(user, credentials["recovery_code"]):
            return user
        return None


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares a count. Wrong passwords do not use up the code's tries."""
    credentials = credentials or {}
    name = login_name(credentials.get("username") or request.POST.get("username", ""))
    return (_RECOVERY * ("recovery_code" in credentials) + name)[:255]


def throttled_address(request: HttpRequest) -> str:
    return network_of(request).partition("/")[0]


def lockout_warning(request: HttpRequest) -> str:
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


def set_recovery_code(user: User, code: str) -> None:
    user.recovery_hash = make_password(folded_code(code))


def is_recovery_code(user: User, typed: str) -> bool:
    """A code from before release 4 was hashed as it is spelled, and no hash can be migrated."""
    spellings = {folded_code(typed), bare_code(typed)}
    return any(check_password(each, user.recovery_hash) for each in spellings)


def new_seed() -> str:
    return secrets.token_hex()


def _here(request: Request) -> QuerySet[Residence]:
    if request.device is None:
        return Residence.objects.none()
    return usable_residences(request.device).filter(player=request.player)


def start_showing_code(request: Request, seed: str) -> None:
    _here(request).update(recovery_seed=seed)


def code_on_show(request: Request) -> str | None:
    seed = _here(request).values_list("recovery_seed", flat=True).first()
    return code_from(seed) if seed else None


def stop_showing_code(request: Request, seen: str) -> None:
    """A page that shows an older code says nothing about this one."""
    if seen == mark_of(code_on_show(request)):
        _here(request).update(recovery_seed="")


def mark_of(code: str | None) -> str:
    return salted_hmac("recovery_mark", code or "", algorithm="sha256").hexdigest()[:16]


def code_from(seed: str) -> str:
    number = int(salted_hmac("recovery_code", seed, algorithm="sha256").hexdigest(), 16)
    base = len(CODE_LETTERS)
    return grouped_code(
        "".join(CODE_LETTERS[number // base**place % base] for place in range(_LENGTH))
    )
