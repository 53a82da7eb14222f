"""What the engine refuses."""

import json


class RuleError(ValueError):
    """Input that the rules do not allow."""


class MalformedMove(RuleError):
    """Text that is not a move in any position."""


class IllegalMove(RuleError):
    """A well-formed move that this position does not allow."""


class InvalidDeal(RuleError):
    """Hands and a pool that are not a deal of the 56 tiles."""


class InvalidRules(RuleError):
    """A house rule that is unknown, or a value that it cannot take."""


class RoundNotDue(RuleError):
    """A new round while one is being played, or after the match has ended."""


def quoted(value: object, limit: int = 40) -> str:
    """Untrusted input, short enough for an error message. None is null, as its file spells it."""
    try:
        text = repr(value) if isinstance(value, str) else json.dumps(value)
    except (TypeError, ValueError):  # given from Python, and not from a file
        text = repr(value)
    return text if len(text) <= limit else text[:limit] + "..."
