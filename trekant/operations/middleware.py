"""This middleware answers monitors, and refuses requests that the site should not read."""

import logging
from collections.abc import Iterable
from time import perf_counter
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import parse_header_parameters

from games.models import RateCount
from games.shortcuts import View, is_htmx
from trekant.errors import error_page

from .logs import log_refusal, route_of
from .proxies import is_from_this_machine

_PLAIN_TEXT = [("Content-Type", "text/plain; charset=utf-8")]

logger = logging.getLogger(__name__)


def healthz(get_response: View) -> View:
    """Answer /healthz before any check of host or scheme, so that a local monitor can ask."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        status, body = (200, "ok\n") if _can_write() else (503, "database unavailable\n")
        return HttpResponse(body, "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware


def _can_write() -> bool:
    """Try a write, since a read would still succeed on a full disk."""
    try:
        RateCount.objects.bulk_create(
            [RateCount(key="healthz", count=0, expires=timezone.now())],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["expires"],
        )
    except Error:
        logger.exception("The database cannot be written")
        return False
    return True


def measure_requests(get_response: View) -> View:
    """Count and time each request, and answer /metrics before any check of host or scheme."""
    # The import must wait until `serve` has told prometheus_client where to keep its counts.
    from . import metrics

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics" and _has_token(request):
            kind = "text/plain; version=0.0.4; charset=utf-8"
            return HttpResponse(metrics.exposition(), kind, headers={"Cache-Control": "no-store"})
        started = perf_counter()
        response = get_response(request)
        route = route_of(request) or _label_without_route(request.path)
        metrics.LATENCY.labels(route).observe(perf_counter() - started)
        metrics.REQUESTS.labels(route, response.status_code).inc()
        if searches := getattr(request, "searches", None):
            for seconds in searches.seconds:
                metrics.SEARCHES.observe(seconds)
        return response

    return middleware


def _has_token(request: HttpRequest) -> bool:
    given = request.headers.get("Authorization", "")
    return constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")


def _label_without_route(path: str) -> str:
    if path.startswith(settings.STATIC_URL):
        return "static"
    if path.endswith("/nyt/"):
        return "poll"
    return "healthz" if path == "/healthz" else "other"


def limit_body_size(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            log_refusal("too_large", "the body is over the limit")
            return error_page(request, 413)
        return get_response(request)

    return middleware


def add_site_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
        if is_htmx(request):
            response["X-Trekant"] = "1"  # Scripts tell our answers from a Wi-Fi portal's by this.
        return response

    return middleware


def utf8_only(application: WSGIApplication) -> WSGIApplication:
    """Refuse other charsets. Before any middleware, Django would use any codec, even `hex`."""

    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _is_utf8(environ.get("CONTENT_TYPE", "")):
            if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
                log_refusal("malformed", "the body is not in UTF-8")
                start_response("415 Unsupported Media Type", _PLAIN_TEXT)
                return ["Vi kan kun læse tekst i UTF-8. Intet er ændret.\n".encode()]
            del environ["CONTENT_TYPE"]  # There is no body for it to describe.
        return application(environ, start_response)

    return checked


def _is_utf8(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
    except (ValueError, TypeError):  # The standard library fails on some numbered parameters.
        return False
    return parameters.get("charset", "utf-8").lower() == "utf-8"


def for_this_machine(application: WSGIApplication) -> WSGIApplication:
    """Keep debug pages, which show settings and hidden tiles, on the developer's machine.

    This wraps Django from outside, since an error in any middleware gives a debug page.
    """

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_from_this_machine(environ):
            return application(environ, start_response)
        start_response("503 Service Unavailable", _PLAIN_TEXT)
        return ["Siden er lukket, mens TREKANT_DEBUG er slået til.\n".encode()]

    return guarded
