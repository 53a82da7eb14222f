"""Putting a person on one more device, by a link or by a short code that leads to it."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Player, Transfer
from games.words.notices import Notice, Refused

from . import codes, players
from .visitors import Request, admit

LASTS = timedelta(minutes=10)
CODE_LENGTH = 8  # 150 billion codes, against the guesses that limits.CODES allows
_SIGNS = sorted(set(codes.folded(codes.LETTERS)))


def usable() -> QuerySet[Transfer]:
    return Transfer.objects.filter(is_used=False, expires__gt=timezone.now())


@transaction.atomic
def begin(player: Player) -> None:
    """An earlier one stops working. Raises Refused."""
    players.hold(player)
    fields = {
        "token": secrets.token_hex(16),
        "code": "".join(secrets.choice(_SIGNS) for _ in range(CODE_LENGTH)),
        "expires": timezone.now() + LASTS,
        "is_used": False,
    }
    Transfer.objects.update_or_create(fields, player=player)


def with_code(typed: str) -> Transfer | None:
    return usable().filter(code=codes.folded(typed)).first()


@transaction.atomic
def complete(request: Request, transfer: Transfer) -> None:
    """Raises Refused, and then the transfer is not used up."""
    player = players.lock([transfer.player_id]).get(transfer.player_id)
    if not (player and usable().filter(token=transfer.token).update(is_used=True)):
        raise Refused(Notice.OLD_CODE)
    admit(request, player)
