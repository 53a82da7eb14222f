"""Telling the operator what was refused and why, but never to whom."""

import logging
from typing import Any

from django.dispatch import Signal
from django.http import HttpRequest

from .seldom import Seldom

refused = Signal()  # sent with `kind`

log = Seldom(logging.getLogger(__name__), seconds=60)


def note(kind: str, cause: str, request: HttpRequest | None = None) -> None:
    """`cause` is in our own words: nothing in it may come from the request."""
    refused.send(None, kind=kind)
    route = route_of(request)
    log.warn(f"Refused ({kind}){f' at {route}' if route else ''}: {cause}")


def note_lockout(request: HttpRequest, **details: Any) -> None:
    note("lockout", "too many failed tries for one name from one network", request)


def route_of(request: HttpRequest | None) -> str:
    """Such as /invitation/<slug:token>/. The path itself may be a secret link."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else ""
