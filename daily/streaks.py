"""Runs of days whose round the player finished in time."""

from datetime import date
from typing import NamedTuple

from games.models import Game, Player

from . import clock


class Streaks(NamedTuple):
    current: int = 0
    longest: int = 0


def streaks(player: Player | None) -> Streaks:
    if player is None:
        return Streaks()
    # Practice counts too: after a merge it may be the only round of that day that was finished.
    in_time = player.attempts.filter(late=False)
    finished = in_time.filter(seat__game__status=Game.Status.FINISHED).order_by("day")
    run_ending: dict[date, int] = {}
    for day in finished.values_list("day", flat=True):
        run_ending[day] = run_ending.get(day - clock.ONE_DAY, 0) + 1

    today = clock.today()
    yesterday = today - clock.ONE_DAY
    alive = [today, yesterday]
    if not clock.is_closed(yesterday) and in_time.filter(day=yesterday).exists():
        alive.append(yesterday - clock.ONE_DAY)  # last night's round can still be finished
    current = next((run_ending[day] for day in alive if day in run_ending), 0)
    return Streaks(current, max(run_ending.values(), default=0))
