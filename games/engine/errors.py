"""The engine raises these errors when it refuses its input."""

import json


class RuleError(ValueError):
    """The rules do not allow this input."""


class MalformedMove(RuleError):
    """The text is not a move in any position."""


class IllegalMove(RuleError):
    """The move is well formed, but this position does not allow it."""


class InvalidDeal(RuleError):
    """The hands and the pool are not a deal of the 56 tiles."""


class InvalidRules(RuleError):
    """A house rule is unknown, or has a value that it cannot take."""


class RoundNotDue(RuleError):
    """A new round cannot start, because one is being played or the match has ended."""


def quoted(value: object, limit: int = 40) -> str:
    """Quote and shorten untrusted input for an error message. None is written null, as in JSON."""
    try:
        text = repr(value) if isinstance(value, str) else json.dumps(value)
    except (TypeError, ValueError):  # given from Python, and not from a file
        text = repr(value)
    return text if len(text) <= limit else text[:limit] + "..."
