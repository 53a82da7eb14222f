"""A new recovery code, and showing it until the player has written it down.

Only a seed is kept meanwhile, which gives no code without the site's secret key.
"""

import secrets

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.models import Residence
from games.people.codes import LETTERS, grouped
from games.people.devices import opened
from games.people.visitors import Request

_LENGTH = 16


def new_seed() -> str:
    return secrets.token_hex()


def _here(request: Request) -> QuerySet[Residence]:
    if request.device is None:
        return Residence.objects.none()
    return opened(request.device).filter(player=request.player)


def start_showing(request: Request, seed: str) -> None:
    _here(request).update(recovery_seed=seed)


def code_on_show(request: Request) -> str | None:
    seed = _here(request).values_list("recovery_seed", flat=True).first()
    return code_from(seed) if seed else None


def stop_showing(request: Request, seen: str) -> None:
    """A page that shows an older code says nothing about this one."""
    if seen == mark_of(code_on_show(request)):
        _here(request).update(recovery_seed="")


def mark_of(code: str | None) -> str:
    return salted_hmac("recovery_mark", code or "", algorithm="sha256").hexdigest()[:16]


def code_from(seed: str) -> str:
    number = int(salted_hmac("recovery_code", seed, algorithm="sha256").hexdigest(), 16)
    base = len(LETTERS)
    return grouped("".join(LETTERS[number // base**place % base] for place in range(_LENGTH)))
