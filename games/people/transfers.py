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

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
GROUP_LENGTH = 4
# Each letter is taken for the sign that it can look like in someone's handwriting.
_LOOKALIKES = str.maketrans("SZBGUOØQDILJ", "5286V0000111")
LASTS = timedelta(minutes=10)
CODE_LENGTH = 8  # 150 billion codes, against the guesses that limits.CODES allows


def grouped_code(code: str) -> str:
    return "-".join(
        code[start : start + GROUP_LENGTH] for start in range(0, len(code), GROUP_LENGTH)
    )


def bare_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def folded_code(typed: str) -> str:
    """Give all the ways in which a code can be misread one spelling."""
    return bare_code(typed).translate(_LOOKALIKES)


_SIGNS = sorted(set(folded_code(CODE_LETTERS)))


def usable() -> QuerySet[Transfer]:
    return Transfer.objects.filter(is_used=False, expires__gt=timezone.now())


@transaction.atomic
def begin(player: Player) -> None:
    """An earlier one stops working. Raises Refused."""
    players.lock(player)
    fields = {
        "token": secrets.token_hex(16),
        "code": "".join(secrets.choice(_SIGNS) for _ in range(CODE_LENGTH)),
        "expires": timezone.now() + LASTS,
        "is_used": False,
    }
    Transfer.objects.update_or_create(fields, player=player)


def with_code(typed: str) -> Transfer | None:
    return usable().filter(code=folded_code(typed)).first()


@transaction.atomic
def complete(request: Request, transfer: Transfer) -> None:
    """Raises Refused, and then the transfer is not used up."""
    player = players.lock_many([transfer.player_id]).get(transfer.player_id)
    if not (player and usable().filter(token=transfer.token).update(is_used=True)):
        raise Refused(Notice.OLD_CODE)
    put_on_device(request, player)
