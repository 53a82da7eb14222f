"""This package holds the game's rules, and knows nothing of the site. See docs/engine.md."""

from .deal import Deal
from .errors import IllegalMove, InvalidDeal, InvalidRules, MalformedMove, RoundNotDue, RuleError
from .match import Match
from .moves import DRAW, PASS, Action, Event, Move, Placement, parse_move
from .position import End, Position
from .round import Round
from .rules import STANDARD, Blocked, Rules
from .table import Table
from .view import SeatView

__all__ = [
    "DRAW",
    "PASS",
    "STANDARD",
    "Action",
    "Blocked",
    "Deal",
    "End",
    "Event",
    "IllegalMove",
    "InvalidDeal",
    "InvalidRules",
    "MalformedMove",
    "Match",
    "Move",
    "Placement",
    "Position",
    "Round",
    "RoundNotDue",
    "RuleError",
    "Rules",
    "SeatView",
    "Table",
    "parse_move",
]
