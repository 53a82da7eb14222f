"""What people do on a morning, as the requests that their browsers send. `load` runs it.

A visit is a coroutine. Its pauses begin when an answer has come, as a person's do.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import monotonic
from urllib.parse import urlencode, urljoin

from games.engine.tiles import SPELLING
from tests.forms import USUAL_MATCH

from .player import Failure
from .reading import field_value, next_tap, ready_slots, sent_by, table_in
from .tab import Answer, Tab

# These are seconds, on average. Choosing a tile is a tap of its own, a second before the move.
MOVE_EVERY, CHOOSING, READING, LOOKING, PAD_POLL = 3.0, 1.0, 10.0, 4.0, 4.0
MOVES_A_VISIT, PAD_ENTRIES = 30, 20
PAGES_TO_READ = ("/regler/", "/saadan-spiller-du/", "/strategi/", "/spoergsmaal/")
_FILES = re.compile(
    r'<(?:script|img|link rel="(?:stylesheet|modulepreload|icon)")[^>]*?"(/static/[^"]+)"'
)
_IMPORTS = re.compile(r"""(?:from|import)\s*["']([./][^"']+)["']""")


@dataclass
class Morning:
    """This holds what all the visits share: the site, its people, and what was measured."""

    ports: list[int]
    members: Iterator[str]  # cookies
    matches: Iterator[tuple[str, str]]  # a cookie and a game's address
    tables: Iterator[list[tuple[str, str]]]
    numbers: Iterator[int] = field(default_factory=count)
    imports: dict[str, list[str]] = field(default_factory=dict)  # by script
    waits: list[tuple[float, float]] = field(default_factory=list)  # when each ended, and seconds
    refusals: list[float] = field(default_factory=list)  # the seconds that each took
    kept_out: int = 0  # the seconds that people were asked to wait, in all
    moves: int = 0
    errors: Counter[str] = field(default_factory=Counter)


class Person:
    def __init__(self, morning: Morning, cookie: str = "") -> None:
        """Someone with a cookie has been here before, and their browser has the static files."""
        number = next(morning.numbers)
        # Each has an address of their own, so that the rate limits apply as in life.
        address = f"127.{1 + number // 62500}.{number // 250 % 250}.{1 + number % 250}"
        self.tab = Tab(morning.ports, address, {"trekant_guest": cookie} if cookie else {})
        self.morning, self.rng, self.due = morning, Random(number), monotonic()
        self.files: set[str] | None = None if cookie else set()
        self.page = self.token = self.table = ""

    async def pause(self, seconds: float) -> None:
        self.due = monotonic() + seconds * self.rng.uniform(0.5, 1.5)
        await asyncio.sleep(self.due - monotonic())

    async def _ask(self, path: str, form: dict[str, str] | None, *, htmx: bool) -> Answer:
        """A wait counts from when the tap was due, until its last redirect is answered."""
        if form:
            form = {**form, "csrfmiddlewaretoken": self.token}
        answer = await self.tab.ask(path, form, htmx=htmx)
        while onward := answer.headers.get("Location") or answer.headers.get("HX-Redirect"):
            answer = await self.tab.ask(onward)
        now = monotonic()
        self.morning.waits.append((now, now - self.due))
        self.page, self.due = answer.text, now
        if answer.text.startswith("<!"):
            self.token = field_value(self.page, "csrfmiddlewaretoken") or self.token
            self.table = table_in(self.page)
            await self._fetch_files(_FILES.findall(self.page) if self.files is not None else [])
        return answer

    async def _fetch_files(self, paths: list[str]) -> None:
        for path in paths:
            if self.files is not None and path not in self.files:
                self.files.add(path)
                known = path in self.morning.imports
                text = (await self.tab.ask(path, reads=not known)).text
                if not known:
                    found = _IMPORTS.findall(text) if path.endswith(".js") else []
                    self.morning.imports[path] = [urljoin(path, each) for each in found]
                await self._fetch_files(self.morning.imports[path])

    async def arrive(self, path: str = "/") -> None:
        """Come from outside the site, and try again for as long as it is too busy.

        The time on the busy page is counted apart from the waits.
        """
        while True:
            try:
                return await self.open(path)
            except Failure as failure:
                if failure.status != 503 or not (wait := failure.headers.get("Refresh")):
                    raise
            self.morning.refusals.append(monotonic() - self.due)
            self.tab.close()
            self.morning.kept_out += int(wait)
            await asyncio.sleep(int(wait))
            self.due = monotonic()

    async def open(self, path: str, form: dict[str, str] | None = None) -> None:
        await self._ask(path, form, htmx=False)

    async def tap(self, path: str, form: dict[str, str] | None = None) -> None:
        await self._ask(path, form, htmx=True)

    async def move(self) -> bool:
        """Make one move at the table on show, or go on from a round. Tell whether there was one."""
        tap = next_tap(self.page, self.rng)
        if tap.kind in ("start", "wait"):
            return False
        await self.pause(MOVE_EVERY - CHOOSING * (tap.kind == "choose"))
        while tap.kind == "choose":
            if slots := ready_slots(self.page, tap.value):  # as static/play/hand.js does
                tap = self.rng.choice(slots)
            else:
                await self.tap(f"{self.table}?{urlencode(sent_by(tap, self.page))}")
                tap = next_tap(self.page, self.rng)
            await self.pause(CHOOSING)
        await self.tap(self.table, sent_by(tap, self.page))
        if '<p class="notice">' in self.page:
            self.morning.errors["a move was refused"] += 1
        self.morning.moves += tap.kind in ("place", "draw", "pass")
        return True

    async def play(self, moves: int) -> None:
        while moves and await self.move():
            moves -= 1

    async def poll(self) -> bool:
        version = field_value(self.page, "version")  # It is the revision, as nobody chats.
        news = await self.tab.ask(f"{self.table}nyt/?revision={version}", htmx=True)
        return news.status == 200

    async def follow(self) -> None:
        """Poll as static/site/news.js does, until another has moved."""
        while True:
            await asyncio.sleep(1)
            if await self.poll():
                break
        version, seen = (field_value(self.page, each) for each in ("version", "seen"))
        self.due = monotonic()
        await self.tap(
            f"{self.table}?{urlencode({'version': version, 'seen': seen, 'refresh': 1})}"
        )


# Each visit is given the share of it that is left, which is less than all when the morning begins.


async def member(morning: Morning, left: float) -> None:
    """Open the front page, play the day's round, and look at the result and the family."""
    person = Person(morning, next(morning.members))
    with person.tab:
        await person.arrive()
        await person.pause(LOOKING)
        if "/dagens-runde/spil/" not in person.page:  # Release 3 deals only from the day's page.
            await person.open("/dagens-runde/")
            await person.pause(LOOKING)
        await person.open("/dagens-runde/spil/", {"player": field_value(person.page, "player")})
        await person.play(moves=200)
        for path in ("/dagens-runde/", "/familien/"):
            await person.pause(LOOKING)
            await person.open(path)
        await person.pause(LOOKING)


async def newcomer(morning: Morning, left: float) -> None:
    person = Person(morning)
    with person.tab:
        await person.arrive()
        await person.pause(LOOKING)
        await person.open("/spil/ny/", {**USUAL_MATCH, "opponents": "1", "level": "let"})
        await person.play(round(left * MOVES_A_VISIT))


async def reader(morning: Morning, left: float) -> None:
    person = Person(morning)
    with person.tab:
        await person.arrive()
        for path in person.rng.sample(PAGES_TO_READ, round(left * 3)):
            await person.pause(READING)
            await person.open(path)
        await person.pause(READING)


async def match(morning: Morning, left: float) -> None:
    """Go on with a match against the computer, which is Ekspert for one in ten."""
    cookie, address = next(morning.matches)
    person = Person(morning, cookie)
    with person.tab:
        await person.arrive()
        await person.pause(LOOKING)
        await person.open(address)
        await person.play(round(left * MOVES_A_VISIT))


async def table(morning: Morning, left: float) -> None:
    """Two people play by link, and count as two players."""

    async def sit(cookie: str, address: str) -> None:
        person = Person(morning, cookie)
        with person.tab:
            await person.arrive(address)
            while True:
                if await person.move():
                    await person.poll()  # A page polls about once in its own turn.
                else:
                    await person.follow()

    async with asyncio.TaskGroup() as both:
        for seat in next(morning.tables):
            both.create_task(sit(*seat))


async def pad(morning: Morning, left: float) -> None:
    person = Person(morning)
    with person.tab:
        await person.arrive("/pointblok/")
        await person.pause(READING)
        await person.open("/pointblok/", {**USUAL_MATCH, "name1": "Mormor", "name2": "Emma"})
        address, is_release_3 = person.tab.location, "data-button" not in person.page
        for number, tile in enumerate(list(SPELLING)[: round(left * PAD_ENTRIES)]):
            for _ in range(3):
                await person.pause(PAD_POLL)
                if not is_release_3:
                    await person.tab.ask(address, htmx=True)
            seat = str(number % 2)
            entry = f"tile:{tile}" if is_release_3 else f"tile {seat} {tile}"
            await person.tap(address, {"tap": f"entry{number:04}", "do": entry, "seat": seat})
            morning.moves += 1


# Of 50 people who are on the site at one moment, this many are on each kind of visit.
MIX = {member: 28, newcomer: 7, reader: 5, match: 5, table: 4, pad: 1}
