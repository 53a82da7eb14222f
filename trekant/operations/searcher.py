"""A process of low priority beside each worker, where its searches run.

In the worker itself a search would hold the GIL, and every other tap there would wait for it.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

NICENESS, LOWEST_PRIORITY = 10, 19

logger = logging.getLogger(__name__)


class Searcher:
    """Its process starts on first use, so after the worker's fork, and ends with the worker."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            # Spawned, since a fork would copy the worker's sockets and held locks.
            self._pool = self._pool or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,)
            )
            try:
                return self._pool.submit(function, *arguments).result()
            except BrokenExecutor:
                logger.exception("The search process failed, so this search runs in the worker")
                self.close()
        return function(*arguments)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown()


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    os.nice(niceness)
    if niceness == LOWEST_PRIORITY and sys.platform == "linux":
        # A tap would still wait for a nice process's time slice. An idle one gives way at once.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=_end_with_the_worker, daemon=True).start()


def _end_with_the_worker() -> None:
    """A worker that is killed says no goodbye."""
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)
