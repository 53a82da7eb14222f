"""A morning on the site, over HTTP on loopback. morning.py says what the people do."""

import argparse
import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from math import ceil
from multiprocessing import Barrier, Process, current_process
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import monotonic, perf_counter, process_time

import psutil
import psycopg

from daily import editor

from . import morning as visits
from .morning import MIX, Morning
from .player import Failure
from .servers import CHECKOUT, SITE, Running, database_on, serving, use_scratch_data

ARRIVING, SETTLING = 15, 5  # seconds before the first phase, which are not measured
GOOD_WAIT = 0.1  # seconds
SHORTEST_VISIT = 50  # seconds; it tells how many people must be stored beforehand
MOST_PLAYERS, LONGEST = 5000, 600
Visit = Callable[[Morning, float], Awaitable[None]]


def visits_of(players: int) -> list[Visit]:
    """List a visit for each player. A table's second player has None."""
    kinds = [
        each for each, people in MIX.items() for _ in range(people // (1 + (each is visits.table)))
    ]
    Random(0).shuffle(kinds)
    seated = [seat for kind in kinds for seat in ([kind, None] if kind is visits.table else [kind])]
    return list(islice(cycle(seated), players))


async def keep_coming(morning: Morning, visit: Visit, left: float, delay: float) -> None:
    """Let one person after another make this visit."""
    await asyncio.sleep(delay)
    while True:
        try:
            await visit(morning, left)
        except* (OSError, EOFError, Failure) as faults:
            morning.errors.update(f"{visit.__name__}: {each!r}" for each in faults.exceptions)
            await asyncio.sleep(1)
        left = 1


def cpu_seconds(sites: list[Running]) -> float:
    """Count the servers' processes, and PostgreSQL's for their database."""
    name = os.environ.get("DATABASE_URL", "").rpartition("/")[2]
    backends = [
        each.info["cpu_times"]
        for each in psutil.process_iter(["cmdline", "cpu_times"])
        if name and name in " ".join(each.info["cmdline"] or ())
    ]
    return sum(each.cpu_seconds() for each in sites) + sum(sum(each[:2]) for each in backends)


def say(line: str) -> None:
    print(f"{current_process().name}: {line}", flush=True)


async def measure(morning: Morning, sites: list[Running], players: int, seconds: int) -> None:
    morning.waits, morning.refusals, morning.kept_out, morning.moves = [], [], 0, 0
    start, cpu, own_cpu = monotonic(), cpu_seconds(sites), process_time()
    await asyncio.sleep(seconds)
    cpu, own_cpu = cpu_seconds(sites) - cpu, process_time() - own_cpu
    waits = [1000 * wait for _, wait in morning.waits]
    say(
        f"{players} players: {morning.moves / seconds:.0f} moves a second, each "
        f"{1000 * cpu / morning.moves:.1f} ms of CPU; waits: median {median(waits):.0f} ms, "
        f"99% {quantiles(waits, n=100)[98]:.0f} ms; {morning.errors.total()} errors; cores: "
        f"{cpu / seconds:.2f} for the site, {own_cpu / seconds:.2f} for this program"
    )
    slow_seconds = [
        second
        for second in range(seconds)
        if (theirs := [wait for end, wait in morning.waits if int(end - start) == second])
        and median(theirs) > GOOD_WAIT
    ]
    if slow_seconds:
        say(f"  most waits were long in {len(slow_seconds)} s, the last at {slow_seconds[-1]}")
    if refusals := morning.refusals:
        say(
            f"  {len(refusals)} tries to arrive were refused, in {1000 * median(refusals):.0f} ms "
            f"each; on average {morning.kept_out / seconds:.0f} of the players were kept waiting"
        )
    for error, times in morning.errors.most_common(5):
        say(f"  {times} × {error}")
    morning.errors.clear()


async def play(morning: Morning, sites: list[Running], phases: list[int], seconds: int) -> None:
    """People come and go in a phase's first seconds, which are measured too but for the first's."""
    chance, tasks = Random(0), []
    for players in phases:
        is_first = not tasks
        for visit in visits_of(players)[len(tasks) :]:
            left, delay = chance.random() if is_first else 1, chance.uniform(0, ARRIVING)
            tasks.append(visit and asyncio.create_task(keep_coming(morning, visit, left, delay)))
        for task in filter(None, tasks[players:]):
            task.cancel()
        del tasks[players:]
        await asyncio.sleep(is_first * (ARRIVING + SETTLING))
        await measure(morning, sites, players, seconds)
        for task in filter(None, tasks):
            if task.done():
                task.result()


def populate(checkout: Path, phases: list[int], seconds: int) -> dict[str, Iterator]:
    def needed(visit: Visit) -> int:
        comings = [visits_of(players).count(visit) for players in phases]
        return max(comings) + ceil(sum(comings) * (ARRIVING + seconds) / SHORTEST_VISIT)

    wanted = {
        "deal": str(editor.choose("load", editor.QUICK)),
        "members": needed(visits.member),
        "begun": visits_of(phases[0]).count(visits.member),
        "matches": needed(visits.match),
        "tables": needed(visits.table),
    }
    command = [sys.executable, "-P", Path(__file__).with_name("population.py"), json.dumps(wanted)]
    stored = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(checkout)})
    return {kind: iter(people) for kind, people in json.loads(stored).items()}


def run(checkout: Path, phases: list[int], options: argparse.Namespace, start: Barrier) -> None:
    with ExitStack() as stack:
        postgres = options.postgres and stack.enter_context(database_on(options.postgres))
        stack.enter_context(use_scratch_data(postgres))
        os.environ["TREKANT_SECRET_KEY"] = os.urandom(32).hex()
        sites = [stack.enter_context(serving(SITE, checkout)) for _ in range(options.servers)]
        people = populate(checkout, phases, options.seconds)
        if postgres:  # Otherwise the queries' plans would depend on when autovacuum came by.
            with psycopg.connect(postgres) as connection:
                connection.execute("ANALYZE")
        start.wait(LONGEST)
        morning = Morning([each.port for each in sites], **people)
        asyncio.run(play(morning, sites, phases, options.seconds))
        say(f"the largest worker has {max(each.megabytes() for each in sites)} MB")


def run_together(codes: list[tuple[str, Path, list[int]]], options: argparse.Namespace) -> None:
    """Each has a process of its own, since the environment tells where its data is."""
    start = Barrier(len(codes))
    runs = [Process(None, run, name, (*code, options, start)) for name, *code in codes]
    for each in runs:
        each.start()
    for each in runs:
        each.join()
    if any(each.exitcode for each in runs):
        raise SystemExit(1)


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-xC", folder], input=files, check=True)
        yield Path(folder)


def fsync_milliseconds() -> float:
    """Every move waits for one, so a slow disk shows in all the figures."""
    waits = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(os.urandom(4096))
            started = perf_counter()
            os.fsync(file.fileno())
            waits.append(perf_counter() - started)
    return 1000 * median(waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    phases = {"type": int, "nargs": "+", "metavar": "N"}
    parser.add_argument("--players", default=[200], help="on the site, in each phase", **phases)
    parser.add_argument("--seconds", type=int, default=60, help="of a phase")
    parser.add_argument("--beside", metavar="COMMIT", help="play the morning on that code too")
    parser.add_argument("--its-players", help="for that commit, if not the same", **phases)
    parser.add_argument("--at-once", action="store_true", help="so that a drift hits both alike")
    parser.add_argument("--postgres", metavar="URL", help="a server where it may make a database")
    parser.add_argument("--servers", type=int, default=1, help="each request goes to any of them")
    options = parser.parse_args()
    others = options.its_players or options.players
    if max(options.players + others) > MOST_PLAYERS or options.seconds > LONGEST:
        parser.error(f"at most {MOST_PLAYERS} players and {LONGEST} seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"An fsync in the temporary directory takes {fsync_milliseconds():.2f} ms.", flush=True)
    with ExitStack() as stack:
        codes = [("here", CHECKOUT, options.players)]
        if options.beside:
            codes.append((options.beside, stack.enter_context(checked_out(options.beside)), others))
        for together in [codes] if options.at_once else [[each] for each in codes]:
            run_together(together, options)


if __name__ == "__main__":
    main()
