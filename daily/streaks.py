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
    rows = (
        player.games.filter(day__isnull=False, late=False)
        .order_by("day")
        .values_list("day", "status")
    )
    run_ending: dict[date, int] = {}
    begun = set()
    for day, status in rows:
        begun.add(day)
        if day and status == Game.Status.FINISHED:
            run_ending[day] = run_ending.get(day - clock.ONE_DAY, 0) + 1

    today = clock.today()
    yesterday = today - clock.ONE_DAY
    alive = [today, yesterday]
    if yesterday in begun and not clock.is_closed(yesterday):
        alive.append(yesterday - clock.ONE_DAY)  # last night's round can still be finished
    current = next((run_ending[day] for day in alive if day in run_ending), 0)
    return Streaks(current, max(run_ending.values(), default=0))
