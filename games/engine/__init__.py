"""The rules of Trekantdomino, with no knowledge of the site. docs/engine.md is the tour."""

from .deal import Deal
from .errors import IllegalMove, InvalidDeal, MalformedMove, RoundNotDue, RuleError
from .match import Match
from .moves import DRAW, PASS, Action, Event, Move, Placement, parse_move
from .position import End, Position
from .round import Round
from .table import Table
from .view import SeatView

__all__ = [
    "DRAW",
    "PASS",
    "Action",
    "Deal",
    "End",
    "Event",
    "IllegalMove",
    "InvalidDeal",
    "MalformedMove",
    "Match",
    "Move",
    "Placement",
    "Position",
    "Round",
    "RoundNotDue",
    "RuleError",
    "SeatView",
    "Table",
    "parse_move",
]
