"""A new recovery code, and showing it until the player has written it down.

The session keeps only a seed, which gives no code without the site's secret key.
"""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_GROUPS, _A_GROUP = 4, 4
_SEED = "recovery_seed"


def new_seed() -> str:
    return secrets.token_hex()


def start_showing(request: HttpRequest, seed: str) -> None:
    request.session[_SEED] = seed


def code_on_show(request: HttpRequest) -> str | None:
    seed = request.session.get(_SEED)
    return code_from(seed) if seed else None


def stop_showing(request: HttpRequest, seen: str) -> None:
    """A page that shows an older code says nothing about this one."""
    if seen == mark_of(code_on_show(request)):
        request.session.pop(_SEED, None)


def mark_of(code: str | None) -> str:
    return salted_hmac("recovery_mark", code or "", algorithm="sha256").hexdigest()[:16]


def code_from(seed: str) -> str:
    number = int(salted_hmac("recovery_code", seed, algorithm="sha256").hexdigest(), 16)
    base = len(_LETTERS)
    letters = "".join(_LETTERS[number // base**place % base] for place in range(_GROUPS * _A_GROUP))
    return "-".join(letters[start : start + _A_GROUP] for start in range(0, len(letters), _A_GROUP))
