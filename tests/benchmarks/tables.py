"""Many tables of two people by link, each moving every three seconds on average.

Each person's page polls and refreshes as static/tables/live.js does.
"""

import argparse
import asyncio
import resource
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles
from time import monotonic, process_time
from urllib.parse import urlencode

import django

from .player import Failure
from .reading import Tap, field_value, next_tap, sent_by
from .servers import SITE, Running, serving, use_scratch_data
from .tab import Tab

MOVE_EVERY = 3.0
CHOOSING = 0.4  # seconds from choosing a tile to placing it
POLL_WAITING, POLL_IN_TURN = 1.0, 3.0
ARRIVING, SETTLING = 6.0, 3.0  # seconds that are not measured
MOST_TABLES, LONGEST = 2000, 300


@dataclass
class Figures:
    taps: list[float] = field(default_factory=list)  # seconds from when each was due
    delays: list[float] = field(default_factory=list)  # until the other page showed a move
    counts: Counter[str] = field(default_factory=Counter)

    def clear(self) -> None:
        self.taps, self.delays, self.counts = [], [], Counter(errors=self.counts["errors"])


@dataclass
class Table:
    rng: Random
    due: float  # the next move
    unseen_since: dict["Person", float] = field(default_factory=dict)
    people: list["Person"] = field(default_factory=list)


class Person:
    def __init__(self, tab: Tab, url: str, table: Table, figures: Figures) -> None:
        self.tab, self.url, self.table, self.figures = tab, url, table, figures
        self.token = self.page = ""
        self.tap = Tap("wait")
        self.poll_due = 0.0
        self.has_a_tap = asyncio.Event()
        table.people.append(self)

    def show(self, page: str) -> None:
        self.page, self.tap = page, next_tap(page)
        self.has_a_tap.clear() if self.tap.kind == "wait" else self.has_a_tap.set()
        self.plan_poll()

    def plan_poll(self) -> None:
        is_waiting = self.tap.kind in ("wait", "next", "rematch")
        self.poll_due = monotonic() + (POLL_WAITING if is_waiting else POLL_IN_TURN)

    async def open(self) -> None:
        self.show((await self.tab.ask(self.url)).text)
        self.token = field_value(self.page, "csrfmiddlewaretoken")

    async def follow(self) -> None:
        while (pause := self.poll_due - monotonic()) > 0:
            await asyncio.sleep(min(pause, POLL_WAITING))  # a swap may bring the poll forward
        url, version = self.url, field_value(self.page, "version")  # the revision, as nobody chats
        news = await self.tab.ask(f"{url}nyt/?revision={version}")
        self.figures.counts["polls"] += 1
        if news.status == 200 and (url, version) == (self.url, field_value(self.page, "version")):
            before, query = self.page, urlencode(sent_by(Tap("", "refresh", "1"), self.page))
            refreshed = await self.tab.ask(f"{url}?{query}", htmx=True)
            self.figures.counts["refreshes"] += 1
            if self.page is before:  # or a tap's answer has overtaken it
                self.show(refreshed.text)
            if moved := self.table.unseen_since.pop(self, None):
                self.figures.delays.append(monotonic() - moved)
        self.plan_poll()

    async def play(self) -> None:
        await self.has_a_tap.wait()
        table, kind = self.table, self.tap.kind
        due = max(monotonic(), table.due - CHOOSING * (kind == "choose"))
        await asyncio.sleep(due - monotonic())
        if self.tap.kind != kind:
            return
        form = sent_by(self.tap, self.page)
        if kind == "choose":
            answer = await self.tab.ask(f"{self.url}?{urlencode(form)}", htmx=True)
        else:
            answer = await self.tab.ask(
                self.url, {**form, "csrfmiddlewaretoken": self.token}, htmx=True
            )
        self.figures.taps.append(monotonic() - due)
        self.figures.counts["errors"] += 'class="notice"' in answer.text
        if kind in ("place", "draw", "pass"):
            self.figures.counts["moves"] += 1
            table.due += MOVE_EVERY * table.rng.uniform(0.5, 1.5)
            for other in table.people:
                if other is not self:
                    table.unseen_since.setdefault(other, monotonic())
        if rematch := answer.headers.get("HX-Redirect"):
            self.url = rematch
            await self.open()
        else:
            self.show(answer.text)

    async def keep(self, doing: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await doing()
            except (OSError, EOFError, Failure):
                self.figures.counts["errors"] += 1
                await asyncio.sleep(1)

    async def sit(self, arrival: float) -> None:
        try:
            await asyncio.sleep(arrival - monotonic())
            await self.open()
            await asyncio.gather(self.keep(self.follow), self.keep(self.play))
        finally:
            self.tab.close()


async def run(site: Running, stored: list[tuple[str, list[str]]], seconds: int) -> None:
    figures, start, pov = Figures(), monotonic(), []
    for number, (url, cookies) in enumerate(stored):
        rng = Random(number)
        arrival = start + rng.uniform(0, ARRIVING)
        table = Table(rng, arrival + rng.uniform(0, MOVE_EVERY))
        for seat, cookie in enumerate(cookies):
            address = f"127.{1 + seat}.{number // 250}.{1 + number % 250}"
            person = Person(Tab(site.port, address, {"trekant_guest": cookie}), url, table, figures)
            pov.append(asyncio.create_task(person.sit(arrival)))
    await asyncio.sleep(ARRIVING + SETTLING)
    figures.clear()
    cpu, own_cpu = site.cpu_seconds(), process_time()
    await asyncio.sleep(seconds)
    cpu, own_cpu = site.cpu_seconds() - cpu, process_time() - own_cpu
    for each in pov:
        if each.done():
            each.result()
        each.cancel()

    taps, delays = quantiles(figures.taps, n=100), quantiles(figures.delays, n=100)
    rates = ", ".join(
        f"{figures.counts[each] / seconds:.0f} {each}" for each in ("moves", "polls", "refreshes")
    )
    print(
        f"{len(stored)} tables: {len(figures.taps) / seconds:.0f} taps, {rates} a second; "
        f"a tap: median {1000 * taps[49]:.1f} ms, 99% {1000 * taps[98]:.0f} ms; "
        f"99% of moves shown in {delays[98]:.2f} s; {figures.counts['errors']} errors; cores used: "
        f"{cpu / seconds:.2f} by the workers, {own_cpu / seconds:.2f} by this program",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[200], help="a run for each")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which gets filled")
    options = parser.parse_args()
    if max(options.tables) > MOST_TABLES or options.seconds > LONGEST:
        parser.error(f"at most {MOST_TABLES} tables and {LONGEST} seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with use_scratch_data(options.postgres):
        for tables in options.tables:
            with serving(SITE) as site:
                django.setup()
                from .filling import add_table  # needs Django set up

                stored = [add_table(seed) for seed in range(tables)]
                asyncio.run(run(site, stored, options.seconds))


if __name__ == "__main__":
    main()
