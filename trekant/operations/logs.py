"""The log tells the operator what was refused or failed, but never for whom.

Django's own messages are replaced, since they would show paths, hosts and addresses.
"""

import logging
import threading
from collections import Counter
from time import monotonic
from typing import Any

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest

refused = Signal()  # It is sent with `kind` for every refused request.
# Django names each logger under django.security after the exception that it reports.
_SECURITY_REFUSALS = {
    "DisallowedHost": ("host", "the Host header is malformed, or not that of TREKANT_BASE_URL"),
    "RequestDataTooBig": ("too_large", "the body is over the limit"),
    "TooManyFieldsSent": ("too_large", "the form has too many fields"),
}


class ThrottledLog:
    """This logs each distinct line at most once in `seconds`. There must be few distinct lines."""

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
    """Count and log a refused request. Nothing in `cause` may come from the request."""
    refused.send(None, kind=kind)
    route = route_of(request)
    log.warn(f"Refused ({kind}){f' at {route}' if route else ''}: {cause}")


def log_lockout(request: HttpRequest, **details: Any) -> None:
    log_refusal("lockout", "too many failed tries for one name from one network", request)


def route_of(request: HttpRequest | None) -> str:
    """Return a route such as /invitation/<slug:token>/, since the path may be a secret link."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else ""


class Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Shorten a PostgreSQL error to its main message, since its details may quote a row."""
        text, error, seen = super().formatException(ei), ei[1], []
        while error is not None and error not in seen:
            if hasattr(error, "diag") and error.diag.message_primary:
                text = text.replace(str(error), error.diag.message_primary)
            seen.append(error)
            error = error.__cause__ or error.__context__
        return text


class SecurityHandler(logging.Handler):
    """This handler logs each of Django's security reports as a refusal."""

    def emit(self, record: logging.LogRecord) -> None:
        name, request = record.name.rpartition(".")[2], getattr(record, "request", None)
        if name == "csrf" and request:
            log_refusal("csrf", _csrf_cause(request), request)
        else:
            log_refusal(*_SECURITY_REFUSALS.get(name, ("malformed", name)), request)


def is_from_elsewhere(request: HttpRequest) -> bool:
    """Tell whether a form's Origin, or on https its Referer, fails to name this site."""
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    if "Origin" in request.headers:
        return request.headers["Origin"] not in ours
    referer = request.headers.get("Referer", "")
    return request.is_secure() and not any(f"{referer}/".startswith(f"{each}/") for each in ours)


def _csrf_cause(request: HttpRequest) -> str:
    if not is_from_elsewhere(request):
        if settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return "the browser sent no usable cookie"
        return "the form's token is missing or out of date"
    if (origin := request.headers.get("Origin")) is None:
        return "the browser sent neither an Origin nor a Referer of this site"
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
    """Filter django.request: name the route in place of the path, and keep only exceptions."""
    route = route_of(getattr(record, "request", None))
    record.msg, record.args = "A request failed%s", (f" at {route}" if route else "",)
    return bool(record.exc_info)
