"""Players and their stored games. docs/architecture.md explains the shape."""

from .game import Game, Seat
from .note import Note
from .player import Player
from .rate_count import RateCount
from .replaying import DamagedGame
from .rounds import FinishedRound, SeatRound
from .solving import Correction, PuzzleResult
from .subscription import Subscription

__all__ = [
    "Correction",
    "DamagedGame",
    "FinishedRound",
    "Game",
    "Note",
    "Player",
    "PuzzleResult",
    "RateCount",
    "Seat",
    "SeatRound",
    "Subscription",
]
