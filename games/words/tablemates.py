"""These sentences tell of the people at a table, in lists, push messages and the table's log."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from .names import Viewer
from .narration import running_score
from .terms import listed

YOUR_TURN = "Det er din tur"
ROUND_OVER = "Runden er slut"
REPLACED = "En computer overtog din plads"
LEFT = "Du forlod bordet"


def who_plays(viewer: Viewer) -> str:
    """List the players, as in "Du og Emma". Vacant seats have no name, and are left out."""
    own = [] if viewer.seat is None else [viewer.name(viewer.seat)]
    others = [name for seat, name in enumerate(viewer.names) if name and seat != viewer.seat]
    return listed(own + others)


def wins_text(wins: Sequence[int], viewer: Viewer) -> str:
    """Count wins of any length together, since a rematch can change it."""
    if len(wins) == 2:
        return running_score(wins, (viewer.name(0), viewer.name(1)), " i sejre")
    won = [f"{viewer.mid_sentence(seat)} {count}" for seat, count in enumerate(wins)]
    return f"Sejre: {listed(won)}."


def invites(name: str) -> str:
    return f"{name} vil spille med dig"


def said_no(names: Sequence[str]) -> str:
    return f"{listed(names)} har sagt nej tak til at spille"


def no_to_a_rematch(name: str) -> str:
    return f"{name} sagde nej tak til omkamp"


def waiting_for(name: str) -> str:
    return f"Venter på {name}"


def hand_over(name: str) -> str:
    return f"Giv den til {name}"


PHRASES = {
    "hello": "Hej!",
    "nice": "Flot!",
    "ouch": "Øv!",
    "moment": "Et øjeblik",
    "congrats": "Tillykke!",
    "thanks": "Tak for kampen",
}


class TableEvent(StrEnum):
    TIP = "tip"
    LEFT = "left"
    REPLACED = "replaced"
    RETAKEN = "retaken"
    DECLINED = "declined"  # a rematch


class LogNote(NamedTuple):
    """A note is a line in the table's log. Its kind is a `TableEvent` or a key of `PHRASES`."""

    round_number: int
    after: int  # this many moves
    seat: int
    kind: str


def note_text(note: LogNote, viewer: Viewer) -> str:
    # A seat may have changed hands since, so only its present name is used, and only where true.
    name, place = viewer.name(note.seat), f"plads {note.seat + 1}"
    match note.kind:
        case TableEvent.TIP:
            return f"{name} fik et tip"
        case TableEvent.LEFT:
            return f"Spilleren på {place} forlod bordet, og en computer tog over"
        case TableEvent.REPLACED:
            return f"Spilleren på {place} var væk for længe, og en computer tog over"
        case TableEvent.DECLINED:
            return no_to_a_rematch(name)
        case TableEvent.RETAKEN:
            return f"Der sidder igen en spiller på {place}"
    return f"{name}: »{PHRASES[note.kind]}«"
