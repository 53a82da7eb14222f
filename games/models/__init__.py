"""Players and their stored games. docs/architecture.md explains the shape."""

from .device import Device, RateCount, Receipt, Residence, Subscription, Transfer
from .family import Claim, Family, FormerHolder, Membership, Reservation, SharedResult, WeekResult
from .game import Departure, Game, Note, Seat
from .pad import Pad, PadSeat
from .player import Player
from .push import Parcel
from .rounds import DamagedGame, FinishedRound
from .study import Correction, PuzzleResult, SeatRound, ShownSolution

__all__ = [
    "Claim",
    "Correction",
    "DamagedGame",
    "Departure",
    "Device",
    "Family",
    "FinishedRound",
    "FormerHolder",
    "Game",
    "Membership",
    "Note",
    "Pad",
    "PadSeat",
    "Parcel",
    "Player",
    "PuzzleResult",
    "RateCount",
    "Receipt",
    "Reservation",
    "Residence",
    "Seat",
    "SeatRound",
    "SharedResult",
    "ShownSolution",
    "Subscription",
    "Transfer",
    "WeekResult",
]
