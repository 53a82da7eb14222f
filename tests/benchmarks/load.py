"""Many players at once, over HTTP on loopback, each tapping every two seconds on average."""

import argparse
import os
import tempfile
import threading
import time
from datetime import UTC, datetime
from http.client import HTTPException
from random import Random
from statistics import quantiles

import django

from .player import Failure, HttpPlayer
from .servers import SITE, serving, use_scratch_data

TAP_EVERY = 2.0
RAMP_UP = 20.0  # seconds in which the players arrive; not measured
MOST_PLAYERS, LONGEST = 4000, 300
SYNCS = 200


class Simulated(threading.Thread):
    def __init__(self, number: int, port: int, level: str, start: float, seconds: float) -> None:
        super().__init__(daemon=True)
        # An address of its own, as real players have, so that the rate limits apply as in life.
        self.player = HttpPlayer(port, level, f"127.0.{1 + number // 250}.{1 + number % 250}")
        self.rng = Random(number)
        self.arrival = start + self.rng.uniform(0, RAMP_UP - 2 * TAP_EVERY)
        self.measured_from, self.end = start + RAMP_UP, start + RAMP_UP + seconds
        self.waits: list[float] = []
        self.errors = 0

    def run(self) -> None:
        due = self.arrival
        while due < self.end and time.monotonic() < self.end:
            time.sleep(max(due - time.monotonic(), 0))
            try:
                self.player.tap()
            except (OSError, HTTPException, Failure):
                self.errors += 1
                self.player.close()
            if due >= self.measured_from:
                # From when the tap was due, so that a slow server cannot hide its queue.
                self.waits.append(1000 * (time.monotonic() - due))
            due += TAP_EVERY * self.rng.uniform(0.5, 1.5)
        self.player.close()


def report_fsync(directory: str) -> None:
    """Every move waits for one, so a slow disk shows in all the figures."""
    waits = []
    with tempfile.TemporaryFile(dir=directory, buffering=0) as file:
        for _ in range(SYNCS):
            file.write(os.urandom(4096))
            started = time.perf_counter()
            os.fsync(file.fileno())
            waits.append(1000 * (time.perf_counter() - started))
    percentile = quantiles(waits, n=100)
    print(
        f"fsync of 4 KB on the data's disk: median {percentile[49]:.2f} ms, "
        f"99% {percentile[98]:.2f} ms",
        flush=True,
    )


def queue_reviews(rounds: int) -> None:
    """The server then grades them off the request. It has no earlier days to work out."""
    django.setup()
    from games.models import SeatRound

    from .filling import add_games, add_players

    add_games((player, None) for player in add_players(rounds))
    SeatRound.objects.update(is_queued=True)


def graded_so_far() -> int:
    from games.models import SeatRound

    return SeatRound.objects.filter(graded__gt=0).count()


def run(players: int, seconds: int, ekspert_share: float, reviews: int) -> None:
    with serving(SITE) as site:
        if reviews:
            queue_reviews(reviews)
        start = time.monotonic()
        levels = ["ekspert" if n < ekspert_share * players else "mellem" for n in range(players)]
        crowd = [Simulated(n, site.port, level, start, seconds) for n, level in enumerate(levels)]
        for each in crowd:
            each.start()
        time.sleep(start + RAMP_UP - time.monotonic())
        cpu = -site.cpu_seconds()
        for each in crowd:
            each.join()
        cpu += site.cpu_seconds()
        memory = site.megabytes()
    waits = [wait for each in crowd for wait in each.waits]
    percentile = quantiles(waits, n=100)
    print(
        f"{players} players: {len(waits) / seconds:.0f} taps/s, median {percentile[49]:.1f} ms, "
        f"95% {percentile[94]:.0f} ms, 99% {percentile[98]:.0f} ms, "
        f"{sum(each.errors for each in crowd)} errors, "
        f"{1000 * cpu / len(waits):.1f} ms of CPU a tap, {memory} MB a worker",
        flush=True,
    )
    if reviews:
        print(f"  {graded_so_far()} of {reviews} rounds were graded meanwhile", flush=True)
    for level in sorted(set(levels)) if ekspert_share else ():
        theirs = [wait for each in crowd if each.player.level == level for wait in each.waits]
        print(f"  against {level}: 99% {quantiles(theirs, n=100)[98]:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[500], help="a run for each")
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--ekspert", type=float, default=0, help="the share of players against it")
    parser.add_argument("--reviews", type=int, default=0, help="rounds to grade meanwhile")
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which gets filled")
    options = parser.parse_args()
    if max(options.players) > MOST_PLAYERS or options.seconds > LONGEST:
        parser.error(f"at most {MOST_PLAYERS} players and {LONGEST} seconds")
    with use_scratch_data(options.postgres) as directory:
        report_fsync(directory)
        if options.reviews:
            today = str(datetime.now(UTC).date())
            os.environ.update(TREKANT_SKIP_CHORES="0", TREKANT_DAILY_START=today)
        for players in options.players:
            run(players, options.seconds, options.ekspert, options.reviews)


if __name__ == "__main__":
    main()
