"""Players and their stored games. docs/architecture.md explains the shape."""

from .game import Game, Note, Seat
from .player import Player, RateCount, Receipt, Subscription
from .rounds import DamagedGame, FinishedRound
from .study import Correction, PuzzleResult, SeatRound, ShownSolution

__all__ = [
    "Correction",
    "DamagedGame",
    "FinishedRound",
    "Game",
    "Note",
    "Player",
    "PuzzleResult",
    "RateCount",
    "Receipt",
    "Seat",
    "SeatRound",
    "ShownSolution",
    "Subscription",
]
