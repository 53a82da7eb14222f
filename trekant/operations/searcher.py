"""A worker runs its searches in a second process of low priority, which is managed here.

In the worker itself a search would hold the GIL, and every other request would wait for it.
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
    """A searcher starts its process on first use, after the worker's fork, and ends it at exit."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self._started: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._lock = threading.Lock()
        self.is_stopped = False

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
        """End the process while no search is running. The next search starts a new one."""
        if self._started:
            (process, pipe), self._started = self._started, None
            pipe.close()
            process.communicate()

    def stop(self) -> None:
        """Kill the process for good. A thread that waits for a search gets SystemExit."""
        self.is_stopped = True
        if started := self._started:
            started[0].kill()

    def _exit_if_stopped(self) -> None:
        if self.is_stopped:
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
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to every process.
    # SCHED_IDLE would be worse: Linux takes a core that runs such a process for idle, sends other
    # services' processes there, such as PostgreSQL's, and then lets them wait.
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
        error.add_note(traceback.format_exc())  # A traceback cannot be pickled.
        return None, error


def _end_with_the_worker() -> None:
    """Exit when standard input closes, which happens even if the worker is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _answer(Connection(int(sys.argv[1])), niceness=int(sys.argv[2]))
