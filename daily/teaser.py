"""What the front page says of today's round."""

from typing import NamedTuple

from games.models import Player

from . import attempts, clock
from .results import Showing
from .streaks import Streak, streak_of


class Teaser(NamedTuple):
    number: int
    attempt: Showing | None
    streak: Streak


def teaser(player: Player | None) -> Teaser | None:
    today = clock.today()
    if not clock.exists(today):
        return None
    attempt = attempts.first_goes(player).filter(day=today).first() if player else None
    return Teaser(clock.number(today), Showing.of(attempt) if attempt else None, streak_of(player))
