"""A person's pads, as a list shows them."""

from datetime import datetime
from typing import NamedTuple

from games.engine.scoring import sole_leader
from games.models import Pad, Player

from . import wording


class ListedPad(NamedTuple):
    id: int
    url: str
    state: str
    standing: str
    written_at: datetime
    is_over: bool


def listed_pads(player: Player | None, most: int | None = None) -> list[ListedPad]:
    """The last one written on comes first."""
    if not player:
        return []
    pads = player.pads.defer("journal").order_by("-written_at", "-pk").prefetch_related("seats")
    return [listed_pad(pad) for pad in pads[:most]]


def listed_pad(pad: Pad) -> ListedPad:
    names = [seat.shown_name for seat in pad.seats.all()]
    state = wording.outcome(sole_leader(pad.totals), pad.target, names) if pad.is_over else "I gang"
    standing = wording.standing(names, pad.totals)
    return ListedPad(pad.pk, pad.get_absolute_url(), state, standing, pad.written_at, pad.is_over)
