"""Everything that a template could print, found by following what templates can follow."""

import inspect
from collections.abc import Mapping
from datetime import date, time, timedelta
from enum import Enum

from django.db.models import Manager, Model, QuerySet
from django.http import HttpRequest
from django.utils.functional import Promise

from games.engine import Deal, Match, Position, Round

WAYS_TO_A_DEAL = (Model, Manager, QuerySet, HttpRequest, Deal, Match, Position, Round)
_PLAIN = (str, bytes, int, float, date, time, timedelta, Enum, Promise, type, type(None))
_DEPTH = 6
# No view hands these over: the template engine's state, and what Django renders a form field with.
_DJANGOS_OWN = {"block", "field"}


def reachable(context):
    """Each value with its path: by key, by index, by public attribute, and by a bare call."""
    seen = {}
    frontier = [(key, context[key]) for key in context.keys() - _DJANGOS_OWN]
    for _ in range(_DEPTH):
        following = []
        for path, value in frontier:
            if id(value) not in seen:
                seen[id(value)] = value
                yield path, value
                if not isinstance(value, _PLAIN + WAYS_TO_A_DEAL):
                    following += [(f"{path}.{step}", each) for step, each in _steps(value)]
        frontier = following


def _steps(value):
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, list | tuple | set | frozenset):
        yield from enumerate(value)
    if type(value) in (dict, list, tuple, set, frozenset):
        return
    for name in dir(value):
        if not name.startswith("_"):
            try:
                found = getattr(value, name)
                yield name, found() if inspect.ismethod(found) else found
            except Exception:  # a template would print nothing either
                continue


def ways_to_a_deal(response):
    return [
        path for path, value in reachable(response.context) if isinstance(value, WAYS_TO_A_DEAL)
    ]
