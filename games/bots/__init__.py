"""Computer players. Each decides from a seat's view and a source of randomness, nothing else."""

from .levels import LEVELS, Level, choose_move

__all__ = ["LEVELS", "Level", "choose_move"]
