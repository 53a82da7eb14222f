"""A recovery code is a second way to authenticate, and django-axes throttles both ways.

While a new code is being shown, only its seed is stored, which is useless without the secret key.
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

_WARNED_FROM = 2  # tries left
_RECOVERY_PREFIX = "RECOVERY "  # no login name has capitals
_CODE_LENGTH = 16


class RecoveryCodeBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        if "recovery_code" not in credentials:
            return None
        user = User.objects.filter(username=login_name(credentials["username"])).first()
        if user and is_recovery_code(user, credentials["recovery_code"]):
            return user
        return None


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name that failures count under: one for all spellings, and another for codes."""
    credentials = credentials or {}
    name = login_name(credentials.get("username") or request.POST.get("username", ""))
    return (_RECOVERY_PREFIX + name if "recovery_code" in credentials else name)[:255]


def throttled_address(request: HttpRequest) -> str:
    return network_of(request).partition("/")[0]


def lockout_warning(request: HttpRequest) -> str:
    """Return a sentence to add to a failed sign-in's error, if few tries are left."""
    left = settings.AXES_FAILURE_LIMIT - (getattr(request, "axes_failures_since_start", 0) or 0)
    if not 0 < left <= _WARNED_FROM:
        return ""
    return f" Du har {'ét' if left == 1 else 'to'} forsøg tilbage, før du må vente et kvarter."


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    advice = "Vent et kvarter, og prøv så igen. Du kan sagtens spille imens."
    if "recovery_code" in request.POST:
        return error_page(request, 429, ("For mange forsøg", advice))
    advice += " Har du din gendannelseskode, kan du bruge den med det samme."
    link = ("Brug gendannelseskoden", reverse("accounts:recover"))
    return error_page(request, 429, ("For mange forsøg", advice), link)


def forget_failures(user: User) -> None:
    for name in (user.username, _RECOVERY_PREFIX + user.username):
        reset(username=name)


def set_recovery_code(user: User, code: str) -> None:
    user.recovery_hash = make_password(folded_code(code))


def is_recovery_code(user: User, typed: str) -> bool:
    """Check a typed code. One from before release 4 was hashed with its lookalikes as they were."""
    spellings = {folded_code(typed), bare_code(typed)}
    return any(check_password(each, user.recovery_hash) for each in spellings)


def new_seed() -> str:
    return secrets.token_hex()


def code_from(seed: str) -> str:
    number = int(salted_hmac("recovery_code", seed, algorithm="sha256").hexdigest(), 16)
    base = len(CODE_LETTERS)
    letters = (CODE_LETTERS[number // base**place % base] for place in range(_CODE_LENGTH))
    return grouped_code("".join(letters))


def _own_residence(request: Request) -> QuerySet[Residence]:
    if request.device is None:
        return Residence.objects.none()
    return usable_residences(request.device).filter(player=request.player)


def start_showing_code(request: Request, seed: str) -> None:
    _own_residence(request).update(recovery_seed=seed)


def shown_code(request: Request) -> str | None:
    seed = _own_residence(request).values_list("recovery_seed", flat=True).first()
    return code_from(seed) if seed else None


def stop_showing_code(request: Request, seen: str) -> None:
    """Stop showing the code, unless `seen` is the fingerprint of an older one."""
    if seen == fingerprint_of(shown_code(request)):
        _own_residence(request).update(recovery_seed="")


def fingerprint_of(code: str | None) -> str:
    return salted_hmac("recovery_mark", code or "", algorithm="sha256").hexdigest()[:16]
