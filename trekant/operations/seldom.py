"""Logging what may happen on every request without flooding the log."""

import logging
import threading
from collections import Counter
from time import monotonic


class Seldom:
    """Logs each distinct line at most once in `seconds`. Lines must come from a small set."""

    def __init__(self, logger: logging.Logger, seconds: int) -> None:
        self._logger, self._seconds = logger, seconds
        self._quiet_until: dict[str, float] = {}
        self._left_out = Counter[str]()
        self._lock = threading.Lock()

    def warn(self, line: str) -> None:
        with self._lock:
            if monotonic() < self._quiet_until.get(line, 0):
                self._left_out[line] += 1
                return
            self._quiet_until[line] = monotonic() + self._seconds
            more = self._left_out.pop(line, 0)
        self._logger.warning("%s%s", line, f" ({more} more since last logged)" if more else "")

    def forget(self) -> None:
        self._quiet_until.clear()
        self._left_out.clear()
