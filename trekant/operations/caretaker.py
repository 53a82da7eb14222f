"""Doing the chores of games/chores.py without slowing anyone's tap.

They think in a process of the lowest priority, but write from this one: a starved process that held
the write lock would stall every move.
"""

import fcntl
import logging
import threading
import time
from contextlib import closing

from django.conf import settings
from django.db import close_old_connections, connection

from games import chores
from games.people.searches import Searches

from .searcher import LOWEST_PRIORITY, Searcher

LOOK_EVERY = 10  # seconds
TRY_AGAIN_AFTER = 3600
GOODBYE = 3  # seconds that a worker waits for a chore to tidy up, as it stops

logger = logging.getLogger(__name__)


class Caretaker:
    """Every worker has one. A lock on a file lets one work, and another take over if it dies."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._busy = threading.Lock()
        self._searcher = Searcher(LOWEST_PRIORITY)
        self._tried: chores.Tried = set()

    def start(self) -> None:
        if not settings.SKIP_CHORES:
            threading.Thread(target=self._keep_working, name="caretaker", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._searcher.stop()
        self._busy.acquire(timeout=GOODBYE)

    def work(self, pieces: float = float("inf")) -> None:
        """Until nothing is due, or each chore has had so many `pieces` done."""
        with self._busy, closing(self._searcher) as searcher:
            while pieces > 0 and not self._stopping.is_set():
                if not chores.do_one_of_each(Searches(runner=searcher.run), self._tried):
                    return
                pieces -= 1

    def _keep_working(self) -> None:
        with (settings.DATA_DIR / "chores.lock").open("w") as turn, closing(connection):
            fcntl.flock(turn, fcntl.LOCK_EX)
            forgotten = time.monotonic()
            while not self._stopping.is_set():
                try:
                    close_old_connections()
                    self.work()
                except Exception:
                    logger.exception("Cannot see which chores are due")
                if time.monotonic() - forgotten > TRY_AGAIN_AFTER:
                    self._tried, forgotten = set(), time.monotonic()
                self._stopping.wait(LOOK_EVERY)
