"""What templates/games/game.html shows: plain values, built whole from one seat's view."""

from .asked import Asked, Seen, SheetName
from .screen import Screen, screen_of

__all__ = ["Asked", "Screen", "Seen", "SheetName", "screen_of"]
