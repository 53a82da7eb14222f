"""Players who keep tapping in the background, whatever happens to the server."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from threading import Event

from tests.benchmarks.player import Failure, HttpPlayer

PATIENCE = 120  # seconds without an answer


def at_a_move(player):
    while player.next_tap().kind == "choose":
        player.tap()
    return player


class Witness(HttpPlayer):
    """Remembers the newest version of each game that the server has acknowledged."""

    def __init__(self, port):
        super().__init__(port)
        self.acknowledged = {}
        self.taps = 0

    def come_back(self):
        """To the match in progress, or else to the one that has just ended."""
        self.open_table()
        if 'id="bord"' not in self.page:
            self.open(self.game)

    def play_until(self, stop):
        deadline, lost = time.monotonic() + PATIENCE, False
        while not stop.is_set() and time.monotonic() < deadline:
            try:
                self.come_back() if lost else self.tap()
            except (OSError, HTTPException):
                self.close()
                lost = True
                time.sleep(0.02)
            except Failure as failure:
                raise AssertionError(failure.page) from failure
            else:
                assert self.version >= self.acknowledged.get(self.game, 0)
                self.acknowledged[self.game], lost = self.version, False
                self.taps += 1
                deadline = time.monotonic() + PATIENCE


@contextmanager
def crowd(port, size=3):
    """Yields a function that waits for each player to make more taps, and the players."""
    players, stop = [Witness(port) for _ in range(size)], Event()

    def wait_for_taps(count):
        goals = [player.taps + count for player in players]
        while any(player.taps < goal for player, goal in zip(players, goals, strict=True)):
            for each in playing:
                assert not each.done(), each.result()
            time.sleep(0.005)

    with ExitStack() as connections, ThreadPoolExecutor(size) as threads:
        for player in players:
            connections.enter_context(player).start_match()
        playing = [threads.submit(player.play_until, stop) for player in players]
        try:
            yield wait_for_taps, players
        finally:
            stop.set()
    for each in playing:
        each.result()


AUDIT = """
import json
from games.engine.records import from_record
from games.models import Game
from games.tables.export import record_of

versions = {}
for game in Game.objects.all():
    current = game.current_round()
    record = record_of(game)
    assert game.rounds.count() == game.round_number - (current.end is None)
    assert game.turn == (current.turn if game.status == "playing" and not current.end else None)
    if record:
        match = from_record(record)
        assert match.totals == (current.totals if current.end else list(current.carried))
        assert match.is_over == (game.status == "finished")
    versions[game.get_absolute_url()] = game.version
print(json.dumps(versions))
"""


def audited(site):
    """Replays every stored game in a process with the site's settings; gives their versions."""
    result = site.run("shell", "--no-imports", "--command", AUDIT)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
