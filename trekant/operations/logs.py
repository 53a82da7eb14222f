"""The log tells the operator what was refused or failed, but never for whom.

Django and gunicorn would print paths, hosts and addresses.
"""

import logging
import re
import threading
from collections import Counter
from time import monotonic
from typing import Any

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest

refused = Signal()  # sent with `kind`
_CSRF_CAUSES = {
    "Referer checking": "the browser sent neither an Origin nor a Referer of this site",
    "CSRF cookie": "the browser sent no usable cookie",
}
_SUSPICIONS = {
    "DisallowedHost": ("host", "the Host header is malformed, or not that of TREKANT_BASE_URL"),
    "RequestDataTooBig": ("too_large", "the body is over the limit"),
    "TooManyFieldsSent": ("too_large", "the form has too many fields"),
}
# PostgreSQL quotes the offending row after its message, up to a blank line in a traceback.
_QUOTED_ROW = re.compile(r"^(DETAIL:|CONTEXT:|LINE \d+:).*(\n.+)*", re.MULTILINE)


class ThrottledLog:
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


log = ThrottledLog(logging.getLogger(__name__), seconds=60)


def log_refusal(kind: str, cause: str, request: HttpRequest | None = None) -> None:
    """`cause` is in our own words: nothing in it may come from the request."""
    refused.send(None, kind=kind)
    route = route_of(request)
    log.warn(f"Refused ({kind}){f' at {route}' if route else ''}: {cause}")


def log_lockout(request: HttpRequest, **details: Any) -> None:
    log_refusal("lockout", "too many failed tries for one name from one network", request)


def route_of(request: HttpRequest | None) -> str:
    """Such as /invitation/<slug:token>/. The path itself may be a secret link."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else ""


class Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return _QUOTED_ROW.sub(r"\1 (left out)", super().formatException(ei))


class SecurityHandler(logging.Handler):
    """Turns each of Django's security reports into a refusal."""

    def emit(self, record: logging.LogRecord) -> None:
        name, request = record.name.rpartition(".")[2], getattr(record, "request", None)
        if name == "csrf" and request:
            log_refusal("csrf", _csrf_cause(record.getMessage(), request), request)
        else:
            log_refusal(*_SUSPICIONS.get(name, ("malformed", name)), request)


def _csrf_cause(report: str, request: HttpRequest) -> str:
    reason = report.removeprefix("Forbidden (")
    if reason.startswith("Origin checking"):
        return _origin_cause(request)
    causes = (cause for start, cause in _CSRF_CAUSES.items() if reason.startswith(start))
    return next(causes, "the form's token is missing or out of date")


def _origin_cause(request: HttpRequest) -> str:
    origin = request.headers["Origin"]
    if origin == "null" or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        return "the form came from another site, or the browser hid its origin"
    if origin.startswith("https:") and not request.is_secure():
        return (
            "the browser uses https, but the site does not know it. Set TREKANT_BASE_URL to the "
            "https address, and name the proxy in TREKANT_TRUSTED_PROXIES."
        )
    if settings.BASE_URL:
        return "the browser's address is not TREKANT_BASE_URL"
    return "the browser's address is not in the Host header. Behind a proxy, set TREKANT_BASE_URL."


def without_paths(record: logging.LogRecord) -> bool:
    """For django.request. An error with no exception was answered on purpose, or is logged."""
    route = route_of(getattr(record, "request", None))
    record.msg, record.args = "A request failed%s", (f" at {route}" if route else "",)
    return bool(record.exc_info)
