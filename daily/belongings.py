"""What this app keeps about a person, and how it is exported, merged and erased."""

from typing import Any

from django.utils import formats

from games.models import Player
from games.people.belongings import Belongings

from . import attempts, merges
from .models import Attempt

NOT_DAILY = {"kind": "match", "day": None, "late": False}


def _export(player: Player) -> dict[str, Any]:
    return {"daily": {"name": player.name}}


def _export_by_seat(player: Player) -> dict[int | None, dict[str, Any]]:
    by_seat: dict[int | None, dict[str, Any]] = {None: NOT_DAILY}
    for attempt in player.attempts.all():
        by_seat[attempt.pk] = {
            "kind": "practice" if attempt.practice else "daily",
            "day": attempt.day,
            "late": attempt.late,
            "set_aside": attempt.set_aside,
            "challenge": attempt.token,
        }
    return by_seat


def _merge(guest: Player, owner: Player) -> list[str]:
    days = merges.merge(guest, owner)
    if not days:
        return []
    latest = f"runden fra den {formats.date_format(days[-1], 'j. F')}"
    which = latest if len(days) == 1 else f"{len(days)} runder, senest {latest}"
    return [
        f"Du havde to forsøg på {which}. Det ene er dit resultat, og det andet er lagt til side "
        "som en øvelse. Du finder dem begge i arkivet under Dagens runde."
    ]


DAYS = Belongings(
    (Attempt,),
    export=_export,
    export_by_seat=_export_by_seat,
    merge=_merge,
    erase=attempts.erase,
)
