"""What is sent, and what can come of it."""

from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

KEPT_FOR = timedelta(days=1)  # in all: by us, and by the service while the device is off


class Message(NamedTuple):
    """All plain text. templates/push/service-worker.js shows it."""

    title: str
    body: str
    url: str  # the path that a tap on it opens
    tag: str  # a message replaces an earlier one with the same tag


class Fate(Enum):
    DONE = auto()  # taken, or refused in a way that another try would not change
    LATER = auto()
    GONE = auto()  # the subscription has ended


class Outcome(NamedTuple):
    fate: Fate
    pause: timedelta | None = None  # that the service asked for
