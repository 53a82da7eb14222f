"""What a table's log says besides the moves."""

from enum import StrEnum
from typing import NamedTuple

from .company import no_to_a_rematch
from .viewer import Viewer

PHRASES = {
    "hello": "Hej!",
    "nice": "Flot!",
    "ouch": "Øv!",
    "moment": "Et øjeblik",
    "congrats": "Tillykke!",
    "thanks": "Tak for kampen",
}


class Happening(StrEnum):
    TIP = "tip"
    LEFT = "left"
    REPLACED = "replaced"
    RETAKEN = "retaken"
    DECLINED = "declined"  # a rematch


class Remark(NamedTuple):
    """A stored note. Its kind is a Happening or a phrase's key."""

    round_number: int
    after: int
    seat: int
    kind: str


def remark_text(remark: Remark, viewer: Viewer) -> str:
    # A seat may have changed hands since, so only its present name is used, and only where true.
    name, place = viewer.name(remark.seat), f"plads {remark.seat + 1}"
    match remark.kind:
        case Happening.TIP:
            return f"{name} fik et tip"
        case Happening.LEFT:
            return f"Spilleren på {place} forlod bordet, og en computer tog over"
        case Happening.REPLACED:
            return f"Spilleren på {place} var væk for længe, og en computer tog over"
        case Happening.DECLINED:
            return no_to_a_rematch(name)
        case Happening.RETAKEN:
            return f"Der sidder igen en spiller på {place}"
    return f"{name}: »{PHRASES[remark.kind]}«"
