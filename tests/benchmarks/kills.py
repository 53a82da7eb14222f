"""SIGKILLs during play. Afterwards the stored moves must be exactly the acknowledged ones."""

import argparse
import os
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

import django

from tests.forms import USUAL_MATCH
from tests.processes import Server

from .player import HttpPlayer
from .reading import field_value, sent_by
from .servers import use_scratch_data

MOST_KILLS = 5000
WHOLE_SERVER_EVERY = 20
MOVES_BETWEEN_KILLS = 5
PATIENCE = 300  # seconds without progress


class Made(NamedTuple):
    game: str
    round_number: int
    index: int
    move: str


class Person(HttpPlayer):
    """Sends a form again until it is answered, as a page does, and notes each accepted move."""

    def __init__(self, port: int, mode: str) -> None:
        super().__init__(port)
        self.mode = mode
        self.made: list[Made] = []
        self.counts = Counter[str]()

    def insist(self, attempt: Callable[[], object], when_cut_off: Callable[[], None]) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                attempt()
                return
            except (OSError, HTTPException):
                self.close()
                time.sleep(0.05)
                with suppress(OSError, HTTPException):
                    when_cut_off()
                self.close()
        raise TimeoutError("The server did not come back.")

    def follow(self, path: str) -> None:
        self.open(path)
        while self.redirected_to:
            self.open(self.redirected_to)

    def move(self, form: dict[str, str]) -> None:
        fates = set[str]()

        def send() -> None:
            self.page = self.request(self.game, form, htmx=True)

        def ask_what_became_of_it() -> None:
            fates.add("sent again")
            self.request(f"{self.game}nyt/?revision={form['version']}")
            if self.status == 200:
                fates.add("stored before its answer was lost")

        self.insist(send, ask_what_became_of_it)
        self.counts.update(fates)
        if 'class="notice"' in self.page:
            self.counts["refused"] += 1
        else:
            round_number, index, _ = map(int, form["seen"].split("."))
            self.made.append(Made(self.game, round_number, index, form["action"]))

    def between_moves(self) -> None:
        tap = self.next_tap()
        if tap.kind == "choose":
            self.tap()
        elif tap.kind == "wait":
            time.sleep(0.05)
            self.request(f"{self.game}nyt/?revision={field_value(self.page, 'version')}")
            if self.status == 200:
                self.follow(self.game)
        elif self.mode == "solo" and tap.kind in ("start", "rematch"):
            self.start_match()
        else:
            self.request(self.game, sent_by(tap, self.page))
            self.follow(self.redirected_to or self.game)

    def play_until(self, stop: Event) -> None:
        while not stop.is_set():
            if (tap := self.next_tap()).kind in ("place", "draw", "pass"):
                self.move(sent_by(tap, self.page))
            else:
                self.insist(self.between_moves, lambda: None)


def alone(port: int) -> list[Person]:
    person = Person(port, "solo")
    person.start_match()
    return [person]


def hosting(port: int, mode: str, **form: str) -> Person:
    host = Person(port, mode)
    host.open("/sammen/")
    host.request("/sammen/", {**USUAL_MATCH, "name": "Mormor", **form})
    host.follow(host.redirected_to)
    return host


def on_one_device(port: int) -> list[Person]:
    return [hosting(port, "device", here="on", open_hands="on", name2="Emma")]


def by_link(port: int, guests: list[str], **seats: str) -> list[Person]:
    people = [hosting(port, "link", **seats)]
    invitation = re.search(r"/invitation/[\w-]+/", people[0].page)[0]
    for name in guests:
        people.append(guest := Person(port, "link"))
        guest.open(invitation)
        guest.request(invitation, {"name": name})
    table = guest.redirected_to
    for person in people:
        person.follow(table)
    return people


def kill_during_play(server: Server, kills: int) -> list[Person]:
    port, rng, stop = server.port, Random(0), Event()
    people = [
        *alone(port),
        *alone(port),
        *on_one_device(port),
        *by_link(port, ["Emma"]),
        *by_link(port, ["Emma", "Far"], seat3="person", seat4="mellem"),
    ]
    for person in people:  # so that each answer acknowledges one move
        person.request(person.game, {"action": "draws_on:off"}, htmx=True)
        person.follow(person.game)

    def wait_for_moves() -> None:
        goal = sum(len(person.made) for person in people) + MOVES_BETWEEN_KILLS
        deadline = time.monotonic() + PATIENCE
        while sum(len(person.made) for person in people) < goal:
            for each in playing:
                if each.done():
                    each.result()
            if time.monotonic() > deadline:
                raise TimeoutError("Play has stopped.")
            time.sleep(0.01)

    with ThreadPoolExecutor(len(people)) as threads:
        playing = [threads.submit(person.play_until, stop) for person in people]
        try:
            for count in range(1, kills + 1):
                wait_for_moves()
                time.sleep(rng.uniform(0, 0.03))
                if count % WHOLE_SERVER_EVERY:
                    server.kill_workers()
                else:
                    server.kill()
                    server.start()
                if count % 100 == 0:
                    print(f"{count} kills", flush=True)
            wait_for_moves()
        finally:
            stop.set()
    for person, each in zip(people, playing, strict=True):
        person.close()
        each.result()
    return people


def stored_moves() -> dict[str, Counter[Made]]:
    """People's moves by kind of table, from a replay of every round."""
    from games.models import Game  # needs Django set up

    found: dict[str, Counter[Made]] = {}
    for game in Game.objects.all():
        rounds = {each.number: each.replay() for each in game.rounds.all()}
        rounds[game.round_number] = game.current_round()
        found.setdefault(game.mode, Counter()).update(
            Made(game.get_absolute_url(), number, index, str(event.move))
            for number, played in rounds.items()
            for index, event in enumerate(played.events)
            if not game.seat_list[event.seat].level
        )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--postgres", metavar="URL", help="an empty database, which gets filled")
    options = parser.parse_args()
    if not 1 <= options.kills <= MOST_KILLS:
        parser.error(f"from 1 to {MOST_KILLS} kills")
    settings = {"DATABASE_URL": options.postgres} if options.postgres else {}
    with use_scratch_data(options.postgres) as directory:
        os.environ["TREKANT_DATA_DIR"] = str(data := Path(directory, "data"))
        with Server(data, **settings) as server:
            people = kill_during_play(server, options.kills)
        django.setup()
        stored = stored_moves()

    faults = 0
    for mode in sorted({person.mode for person in people}):
        group = [person for person in people if person.mode == mode]
        acknowledged = Counter(made for person in group for made in person.made)
        lost, extra = (acknowledged - stored[mode]).total(), (stored[mode] - acknowledged).total()
        counts = sum((person.counts for person in group), Counter[str]())
        faults += lost + extra + counts["refused"]
        print(
            f"{mode}: {acknowledged.total()} moves acknowledged, {lost} lost, "
            f"{extra} doubled or unacknowledged; {dict(counts)}"
        )
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
