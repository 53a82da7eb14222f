from typing import NamedTuple


class Message(NamedTuple):
    """All plain text. templates/games/service-worker.js shows it."""

    title: str
    body: str
    url: str  # the path that a tap on it opens
    tag: str  # a message replaces an earlier one with the same tag
