"""Web Push: a message to a player whose page is closed."""

from .message import Message
from .outbox import notify

__all__ = ["Message", "notify"]
