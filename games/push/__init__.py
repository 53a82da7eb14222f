"""Web Push: a message to a player whose page is closed."""

from .message import Message
from .outbox import notify, recall

__all__ = ["Message", "notify", "recall"]
