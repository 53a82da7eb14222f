"""A process of low priority beside each worker, where its searches run.

In the worker itself a search would hold the GIL, and every other tap there would wait for it.
A process pool would need a writable /dev/shm for its locks, and would get the terminal's Ctrl+C.
"""

import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

NICENESS, LOWEST_PRIORITY = 10, 19


class ProcessDied(Exception):
    """The process ended before it answered. The next search gets a new one."""


class Searcher:
    """Its process starts on first use, so after the worker's fork, and ends with the worker."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self._started: tuple[subprocess.Popen[bytes], Connection] | None = None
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
                raise ProcessDied(f"exit code {process.returncode}") from None
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the process between two searches."""
        if self._started:
            (process, pipe), self._started = self._started, None
            pipe.close()
            process.communicate()

    def stop(self) -> None:
        """End it for good, from any thread. A thread that waits for it exits quietly."""
        self._is_stopped = True
        if started := self._started:
            started[0].kill()

    def _exit_if_stopped(self) -> None:
        if self._is_stopped:
            sys.exit()


def _start(niceness: int) -> tuple[subprocess.Popen[bytes], Connection]:
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), str(niceness)],
            stdin=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,
        )
    return process, ours


def _answer(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service manager may send it to every process
    # Not SCHED_IDLE: Linux sends other services' processes, such as PostgreSQL's, to a core that
    # runs such a one, and then lets them wait there.
    os.nice(niceness)
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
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


def _end_with_the_worker() -> None:
    """A worker that is killed says no goodbye, but its end of our standard input closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _answer(Connection(int(sys.argv[1])), niceness=int(sys.argv[2]))
