"""Sentences about the people at a table, for lists and messages."""

from collections.abc import Sequence

from .terms import listed
from .viewer import Viewer

YOUR_TURN = "Det er din tur"
ROUND_OVER = "Runden er slut"
REPLACED = "En computer overtog din plads"
LEFT = "Du forlod bordet"


def company(viewer: Viewer) -> str:
    """Such as "Du og Emma". Vacant seats have no name, and are left out."""
    own = [] if viewer.seat is None else [viewer.name(viewer.seat)]
    others = [name for seat, name in enumerate(viewer.names) if name and seat != viewer.seat]
    return listed(own + others)


def tally(wins: Sequence[int], viewer: Viewer, target: int | None) -> str:
    won = [f"{viewer.mid_sentence(seat)} {count}" for seat, count in enumerate(wins)]
    return f"Vundne {'kampe' if target else 'runder'}: {listed(won)}."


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
