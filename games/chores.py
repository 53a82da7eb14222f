"""Work is done off the request here: `BackgroundLoop` is the thread, and a `Chore` one kind of job.

What is due is derived from stored rows, so there is no queue, and a restart loses nothing.
"""

import logging
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from django.db import close_old_connections, connections

from games.people.searches import Searches

logger = logging.getLogger(__name__)


class BackgroundLoop:
    """A loop calls `step` in its own thread when it is woken, and then as often as `step` asks.

    `step` returns the seconds until its next call, or None to end the thread until the next `wake`.
    Chores and push messages each have a loop, so that no message waits behind a backup.
    """

    def __init__(self, name: str, step: Callable[[], float | None], retry_after: float) -> None:
        self._name, self._step, self._retry_after = name, step, retry_after
        self._changed = threading.Condition()
        self._has_thread = self._is_woken = self._is_busy = False

    def wake(self) -> None:
        with self._changed:
            if not self._has_thread:
                # A daemon thread does not keep a stopping process waiting.
                threading.Thread(target=self._run, name=self._name, daemon=True).start()
            self._has_thread = self._is_woken = True
            self._changed.notify_all()

    def wait_until_idle(self, seconds: float, also: Callable[[], bool] = lambda: True) -> bool:
        """Wait until no step is running or asked for, and `also` holds. Return whether it came."""
        with self._changed:
            return self._changed.wait_for(
                lambda: not (self._is_woken or self._is_busy) and also(), seconds
            )

    def _run(self) -> None:
        pause: float | None = 0
        while self._wait(pause):
            try:
                close_old_connections()
                pause = self._step()
            except SystemExit:  # A search raises this when the server stops.
                pause = None
            except Exception:
                logger.exception("Cannot work on the %s", self._name)
                pause = self._retry_after
            if pause is None:
                connections.close_all()

    def _wait(self, pause: float | None) -> bool:
        """Wait for the next step, or return False if the thread should end."""
        with self._changed:
            self._is_busy = False
            self._changed.notify_all()
            if pause is None and not self._is_woken:
                self._has_thread = False
                return False
            self._changed.wait_for(lambda: self._is_woken, pause)
            self._is_woken, self._is_busy = False, True
            return True


class Chore(NamedTuple):
    """A chore has pieces: `due` lists them, the most urgent first, and `do` does one.

    `due` is called often, and other chores wait for `do`, so keep both short. Two servers may do
    the same piece, so `do` must not overwrite a result. It must hold no lock while it searches.
    """

    due: Callable[[], Iterable[Hashable]]
    do: Callable[[Any, Searches], None]


Tried = set[tuple[Chore, Hashable]]

REGISTERED: list[Chore] = []


def register(chore: Chore) -> None:
    """Have `serve` do this chore. Call it from an app's `ready`."""
    REGISTERED.append(chore)


def do_one_of_each(searches: Searches, tried: Tried) -> bool:
    """Do each chore's first piece that is not yet in `tried`, and return whether there was any."""
    before = len(tried)
    for chore in REGISTERED:
        piece = next((each for each in chore.due() if (chore, each) not in tried), None)
        if piece is not None:
            tried.add((chore, piece))
            try:
                chore.do(piece, searches)
            except Exception:
                logger.exception("The chore %s failed for %s", chore.do.__name__, piece)
    return len(tried) > before
