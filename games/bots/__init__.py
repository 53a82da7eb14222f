"""The computer players decide from a seat's view and a seed, and from nothing else."""

from .levels import LEVELS, Level, choose_move

__all__ = ["LEVELS", "Level", "choose_move"]
