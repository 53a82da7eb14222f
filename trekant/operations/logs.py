"""Keeping people out of the log. Django and gunicorn would print paths, hosts and addresses."""

import logging
import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from . import refusals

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


class Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return _QUOTED_ROW.sub(r"\1 (left out)", super().formatException(ei))


class SecurityHandler(logging.Handler):
    """Turns each of Django's security reports into a refusal."""

    def emit(self, record: logging.LogRecord) -> None:
        name, request = record.name.rpartition(".")[2], getattr(record, "request", None)
        if name == "csrf" and request:
            refusals.note("csrf", _csrf_cause(record.getMessage(), request), request)
        else:
            refusals.note(*_SUSPICIONS.get(name, ("malformed", name)), request)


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
    route = refusals.route_of(getattr(record, "request", None))
    record.msg, record.args = "A request failed%s", (f" at {route}" if route else "",)
    return bool(record.exc_info)


def without_clients(record: logging.LogRecord) -> bool:
    """For gunicorn."""
    if str(record.msg).startswith("Invalid request from"):
        refusals.note("malformed", "not valid HTTP, or its headers are too long")
        return False
    if str(record.msg).startswith("Error handling request"):
        record.msg, record.args = "A request failed", ()
    return True
