"""On a site with many games: how long the report takes, and what the night's backup costs a tap."""

import argparse
import os
import subprocess
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

import django
from django.utils import timezone

from tests.processes import TREKANT

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

DAYS = 56  # which is all that the report shows, so that it can pass over no game
BACKUPS = 4
WARM_UP = 300  # taps
CALM = 10  # seconds of taps before and after each backup
PAUSE = 0.02  # between two taps


def store_games(count: int) -> None:
    """Ten a player, half of them daily rounds, with every third player in a family of four."""
    from daily import clock
    from daily.models import Day
    from games.models import Family, Game, Membership

    from .filling import add_games, add_players

    chance, now, players = Random(0), timezone.now(), add_players(count // 10)
    days = [now.date() - timedelta(back) for back in range(DAYS)]
    add_games((each, day) for each in players for day in [*chance.sample(days, 5), *[None] * 5])
    # The archive is worked out already, so that no other chore runs during the calm.
    done = [*clock.days_so_far(), clock.today() + clock.ONE_DAY]
    Day.objects.bulk_create(Day(date=day, best_moves="-") for day in done)
    ids = list(Game.objects.values_list("pk", flat=True))
    chance.shuffle(ids)
    for hour in range(24 * DAYS):
        when = now - timedelta(hours=hour)
        those = Game.objects.filter(pk__in=ids[hour :: 24 * DAYS])
        those.update(started_at=when, moved_at=when, ended_at=when)
    for first in range(0, len(players) // 3, 4):
        family = Family.objects.create()
        members = players[first : first + 4]
        Membership.objects.bulk_create(
            Membership(family=family, player_id=each, since=days[-1]) for each in members
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which gets filled")
    options = parser.parse_args()
    with use_scratch_data(options.postgres) as directory:
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        store_games(options.games)
        for extra in ([], ["--html", f"{directory}/report.html"]):
            started = perf_counter()
            subprocess.run([*TREKANT, "report", *extra], check=True, capture_output=True)
            print(f"report {' '.join(extra[:1]):6} {perf_counter() - started:.1f} s")
        tap_through_backups(Path(directory, "backups"))


def tap_through_backups(backups: Path) -> None:
    """The server's own chore makes each backup, once the record of the last one is gone."""
    from trekant.models import Night
    from trekant.operations.backups.copying import DRAFT_PREFIX

    os.environ["TREKANT_SKIP_CHORES"] = "0"
    seconds: dict[tuple[str, bool], list[float]] = defaultdict(list)
    lengths = []

    def is_backing_up() -> bool:
        return any(backups.glob(f"{DRAFT_PREFIX}*"))

    def tap_while(condition: Callable[[], bool]) -> None:
        while condition():
            kind = player.tap().kind
            seconds[kind, is_backing_up()].append(player.seconds)
            sleep(PAUSE)

    def tap_for(length: float) -> None:
        until = perf_counter() + length
        tap_while(lambda: perf_counter() < until)

    for _ in range(BACKUPS):  # a server tries a night only once in an hour
        Night.objects.update_or_create(pk=1, defaults={"backed_up_at": timezone.now()})
        with serving(SITE) as site, HttpPlayer(site.port) as player:
            player.refuse_help()
            for _ in range(WARM_UP):
                player.tap()
            tap_for(CALM)
            Night.objects.all().delete()
            tap_while(lambda: not is_backing_up())
            started = perf_counter()
            tap_while(is_backing_up)
            lengths.append(perf_counter() - started)
            tap_for(CALM)
    size = max(file.stat().st_size for file in backups.iterdir()) // 2**20
    print(f"a backup of {size} MB takes {median(lengths):.0f} s")
    for kind in ("choose", "place"):
        calm, busy = seconds[kind, False], seconds[kind, True]
        for label, times in (("otherwise", calm), ("during a backup", busy)):
            middle, slow = 1000 * median(times), 1000 * quantiles(times, n=100)[98]
            print(f"{kind:6} {label:15} {middle:.2f} ms, 99% under {slow:.0f} ms, n={len(times)}")
        print(f"{kind:6} median {median(busy) / median(calm) - 1:+.1%}")


if __name__ == "__main__":
    main()
