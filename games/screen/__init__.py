"""What templates/play/game.html shows: plain values, built whole from one seat's view."""

from .asked import Asked, SheetName
from .screen import Screen, screen_of

__all__ = ["Asked", "Screen", "SheetName", "screen_of"]
