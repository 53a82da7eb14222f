"""Every route and command, on sites of three sizes, as a multiple of a bare view."""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median, median_high
from time import perf_counter
from typing import NamedTuple

import django
from django.core.management import get_commands
from django.db import connection
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from .player import HttpPlayer
from .servers import BARE, SITE, database_on, serving, use_scratch_data

# The fields are those of `walk.Size`. The large site has ten times the keen player's games.
SIZES = {
    "small": (14, 5, 10, 20, 10),
    "keen": (365, 5, 1000, 1000, 250),
    "large": (1096, 30, 12_554, 10_000, 1000),
}
COMMANDS = {
    "migrate": "",
    "report": "",
    "prune": "",
    "rekey": "",
    "backup": "{folder}/backup.jsonl.gz",
    "restore": "{folder}/backup.jsonl.gz",
    "deal": "--seed 1",
    "selfplay": "--levels mellem,mellem --matches 1 --records {folder}/match.json",
    "replay": "{folder}/match.json",
    "suggest": "{folder}/deal.out",
    "puzzles": "",
    "mine_puzzles": "bonus {folder}/puzzles.jsonl --each 1",
}
TAP = ("POST", "games:table", "a newcomer", "the day: move")


class Sample(NamedTuple):
    seconds: float
    statements: int
    commits: int


def patterns(resolver: URLResolver, prefix: str = "") -> Iterator[str]:
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern)
        yield from patterns(each, route) if isinstance(each, URLResolver) else [route]


class Timings:
    def __init__(self, yardstick: HttpPlayer) -> None:
        self.yardstick, self.bare = yardstick, []
        self.samples: dict[tuple[str, ...], list[Sample]] = defaultdict(list)
        self.unwalked = set(patterns(get_resolver()))

    def note(self, walker: HttpPlayer, method: str, path: str) -> None:
        """The bare view is asked after each request, so that the machine's drift hits both."""
        try:
            found = resolve(name := path.partition("?")[0])
            self.unwalked.discard(found.route)
            name = found.view_name if found.url_name else name
        except Resolver404:  # Middleware has answered.
            pass
        counts = map(int, walker.answered["X-Count"].split())
        self.samples[method, name, walker.who, walker.what].append(Sample(walker.seconds, *counts))
        self.yardstick.request("/")
        self.bare.append(self.yardstick.seconds)

    def show(self) -> None:
        unit, tap = median(self.bare), median(each.seconds for each in self.samples[TAP])
        print(f"A bare view takes {1000 * unit:.2f} ms. A tap is a move in the day's round.")
        print(f"{'ms':>8} {'× bare':>7} {'taps':>6} {'SQL':>5} commits")
        for (method, name, *about), samples in sorted(self.samples.items(), key=lambda e: e[0][1]):
            seconds, statements, commits = map(median_high, zip(*samples, strict=True))
            figures = f"{1000 * seconds:8.1f} {seconds / unit:7.1f} {seconds / tap:6.1f}"
            about = ", ".join(filter(None, about))
            print(f"{figures} {statements:5} {commits:7} {method:4} {name} ({about})")


def run_command(name: str, folder: str, database: str | None) -> Sample:
    """`restore` gets an empty site, since it refuses any other."""
    with ExitStack() as stack:
        environment = dict(os.environ)
        if name == "restore":
            environment["TREKANT_DATA_DIR"] = f"{folder}/restored"
            if database:
                environment["DATABASE_URL"] = stack.enter_context(database_on(database))
        words = [sys.executable, *SITE[:2], name, *COMMANDS[name].format(folder=folder).split()]
        started = perf_counter()
        done = subprocess.run(words, capture_output=True, text=True, env=environment)
        seconds = perf_counter() - started
    if done.returncode:
        raise SystemExit(f"{name} failed: {done.stderr}")
    Path(folder, f"{name}.out").write_text(done.stdout)
    return Sample(seconds, *map(int, done.stderr.split()[-2:]))


def run(size: str, options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        database = options.postgres and stack.enter_context(database_on(options.postgres))
        folder = stack.enter_context(use_scratch_data(database))
        os.environ["TREKANT_DAILY_START"] = str(date.today() - timedelta(SIZES[size][0] + 1))  # noqa: DTZ011
        subprocess.run([sys.executable, *SITE[:2], "migrate", "-v0"], check=True)
        bare = stack.enter_context(serving(BARE))
        os.environ["TREKANT_PUSH_ORIGIN"] = f"http://127.0.0.1:{bare.port}"
        django.setup()
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.counting"
        started = perf_counter()
        server = stack.enter_context(serving(SITE))
        serve = Sample(perf_counter() - started, 0, 0)
        from .walk import Site, Size, Walker  # Models can be imported only once Django is set up.

        site = Site(Size(*SIZES[size]))
        if database:  # Otherwise the queries' plans would depend on when autovacuum came by.
            connection.cursor().execute("ANALYZE")
        timings = Timings(stack.enter_context(HttpPlayer(bare.port)))
        for _ in range(options.times):
            site.walk(partial(Walker, server.port, timings.note))
        own = {name for name, app in get_commands().items() if app in ("trekant", "games", "daily")}
        if unknown := timings.unwalked | (own - {*COMMANDS, "serve"}):
            raise SystemExit(f"The walk does not know {', '.join(sorted(unknown))}")
        if not options.no_commands:
            timings.samples["", "trekant serve", "until it answers"].append(serve)
            for name in COMMANDS:
                timings.samples["", f"trekant {name}"].append(run_command(name, folder, database))
        timings.show()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, help="default: one after the other")
    parser.add_argument("--times", type=int, default=15, help="to walk; the median counts")
    parser.add_argument("--no-commands", action="store_true")
    parser.add_argument("--postgres", metavar="URL", help="a server where it may make databases")
    options = parser.parse_args()
    if options.size:
        return run(options.size, options)
    for size in SIZES:  # Each needs a process of its own, since Django is set up only once.
        print(f"The {size} site", flush=True)
        subprocess.run([sys.executable, *sys.orig_argv[1:], "--size", size], check=True)
    return None


if __name__ == "__main__":
    main()
