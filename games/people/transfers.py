"""A transfer puts a person on one more device, by a link or by a short code that leads to it."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Player, Transfer
from games.words.notices import Notice, Refused

from . import players
from .middleware import Request, put_on_device

LIFETIME = timedelta(minutes=10)
# Recovery codes use all of these, and move codes only those that have no lookalike.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
# Each of these letters is read as the character that it can look like in handwriting.
_LOOKALIKES = str.maketrans("SZBGUOØQDILJ", "5286V0000111")
_ALPHABET = sorted(set(CODE_LETTERS.translate(_LOOKALIKES)))
_CODE_LENGTH = 8  # That makes 150 billion codes, and limits.CODES allows only a few guesses.


def grouped_code(code: str) -> str:
    """Write a code in groups of four, such as "ABCD-EFGH"."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def bare_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def folded_code(typed: str) -> str:
    """Normalise a typed code, so that characters that look alike count as the same."""
    return bare_code(typed).translate(_LOOKALIKES)


def usable() -> QuerySet[Transfer]:
    return Transfer.objects.filter(is_used=False, expires__gt=timezone.now())


@transaction.atomic
def begin(player: Player) -> None:
    """Make a new link and code for the person, so that any earlier ones stop working."""
    players.lock(player)
    fields = {
        "token": secrets.token_hex(16),
        "code": "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)),
        "expires": timezone.now() + LIFETIME,
        "is_used": False,
    }
    Transfer.objects.update_or_create(fields, player=player)


def with_code(typed: str) -> Transfer | None:
    return usable().filter(code=folded_code(typed)).first()


@transaction.atomic
def complete(request: Request, transfer: Transfer) -> None:
    """Put the transfer's person on this device. If that is refused, the transfer stays usable."""
    player = players.lock_many([transfer.player_id]).get(transfer.player_id)
    if not (player and usable().filter(token=transfer.token).update(is_used=True)):
        raise Refused(Notice.OLD_CODE)
    put_on_device(request, player)
