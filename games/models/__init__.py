"""People, families and games are stored by these models. docs/architecture.md explains their shape.

The pad, push messages and puzzles keep their own models, which Django finds through this module.
"""

from games.pad import models as pad  # noqa: F401
from games.push import models as push  # noqa: F401
from games.study import models as study  # noqa: F401

from .family import Claim, Family, FormerHolder, Membership, Reservation, SharedResult, WeekResult
from .game import Departure, Game, Note, Seat, SeatRound
from .people import Device, Player, RateCount, Receipt, Residence, Transfer
from .rounds import DamagedGame, FinishedRound

__all__ = [
    "Claim",
    "DamagedGame",
    "Departure",
    "Device",
    "Family",
    "FinishedRound",
    "FormerHolder",
    "Game",
    "Membership",
    "Note",
    "Player",
    "RateCount",
    "Receipt",
    "Reservation",
    "Residence",
    "Seat",
    "SeatRound",
    "SharedResult",
    "Transfer",
    "WeekResult",
]
