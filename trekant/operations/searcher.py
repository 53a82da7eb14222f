"""A process of low priority beside each worker, where its searches run.

In the worker itself a search would hold the GIL, and every other tap there would wait for it.
It is reached by a pipe, since a process pool needs a writable /dev/shm for its locks.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

NICENESS, LOWEST_PRIORITY = 10, 19


class ProcessDied(Exception):
    """The process ended before it answered. The next search gets a new one."""


class Searcher:
    """Its process starts on first use, so after the worker's fork, and ends with the worker."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self._started: tuple[BaseProcess, Connection] | None = None
        self._lock = threading.Lock()
        self._is_stopped = False

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            self._exit_if_stopped()
            process, pipe = self._started = self._started or _start(self._niceness)
            try:
                pipe.send((function, arguments))
                result, error = pipe.recv()
            except (EOFError, OSError):
                self.close()
                self._exit_if_stopped()
                raise ProcessDied(f"exit code {process.exitcode}") from None
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the process between two searches."""
        if self._started:
            (process, pipe), self._started = self._started, None
            pipe.close()
            process.join()

    def stop(self) -> None:
        """End it for good, from any thread. A thread that waits for it exits quietly."""
        self._is_stopped = True
        if started := self._started:
            started[0].kill()

    def _exit_if_stopped(self) -> None:
        if self._is_stopped:
            sys.exit()


def _start(niceness: int) -> tuple[BaseProcess, Connection]:
    spawning = multiprocessing.get_context("spawn")  # a fork would copy sockets and held locks
    ours, theirs = spawning.Pipe()
    with theirs:
        process = spawning.Process(target=_answer, args=(theirs, niceness), daemon=True)
        process.start()
    return process, ours


def _answer(pipe: Connection, niceness: int) -> None:
    _settle_in(niceness)
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            pipe.send(_outcome_of(function, *arguments))


def _outcome_of(function: Callable[..., Any], *arguments: object) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not cross the pipe
        return None, error


def _settle_in(niceness: int) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):  # stopping is the server's to handle
        signal.signal(each, signal.SIG_IGN)
    # Not SCHED_IDLE: Linux sends other services' processes, such as PostgreSQL's, to a core that
    # runs such a one, and then lets them wait there.
    os.nice(niceness)
    threading.Thread(target=_end_with_the_worker, daemon=True).start()


def _end_with_the_worker() -> None:
    """A worker that is killed says no goodbye."""
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)
