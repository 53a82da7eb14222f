"""Timing requests, and /metrics. In use only when TREKANT_METRICS_TOKEN is set."""

from time import perf_counter

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from games.shortcuts import View

from .logs import route_of

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


def measured(get_response: View) -> View:
    """Middleware. /metrics is answered before any check of host or scheme, as /healthz is."""
    # Not sooner: system checks import this module before `serve` has said where counts are kept.
    from . import metrics

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics" and _has_token(request):
            headers = {"Cache-Control": "no-store"}
            return HttpResponse(metrics.exposition(), CONTENT_TYPE, headers=headers)
        started = perf_counter()
        response = get_response(request)
        route = route_of(request) or _unrouted(request.path)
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


def _unrouted(path: str) -> str:
    """What middleware answers, and what nothing does."""
    if path.startswith(settings.STATIC_URL):
        return "static"
    if path.endswith("/nyt/"):
        return "poll"
    return "healthz" if path == "/healthz" else "other"
