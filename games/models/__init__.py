"""Players and their stored games. docs/architecture.md explains the shape."""

from .device import Device, RateCount, Receipt, Residence, Subscription, Transfer
from .game import Departure, Game, Note, Seat
from .player import Player
from .rounds import DamagedGame, FinishedRound
from .study import Correction, PuzzleResult, SeatRound, ShownSolution

__all__ = [
    "Correction",
    "DamagedGame",
    "Departure",
    "Device",
    "FinishedRound",
    "Game",
    "Note",
    "Player",
    "PuzzleResult",
    "RateCount",
    "Receipt",
    "Residence",
    "Seat",
    "SeatRound",
    "ShownSolution",
    "Subscription",
    "Transfer",
]
