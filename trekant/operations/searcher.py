"""A process of low priority beside each worker, where its searches run.

In the worker itself a search would hold the GIL, and every other tap there would wait for it.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

NICENESS = 10

logger = logging.getLogger(__name__)


class Searcher:
    """Started on first use, so after the worker's fork. It ends when its worker's pipe closes."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            try:
                return self._ask(pickle.dumps((function, arguments)))
            except (OSError, EOFError, pickle.UnpicklingError):
                logger.exception("The search process failed, so this search runs in the worker")
                self.close()
        return function(*arguments)

    def _ask(self, question: bytes) -> Any:
        if self._process is None:
            # -P, so that nothing in the working directory can stand in for our modules.
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(question)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
