"""/healthz, answered before any check of host or scheme, so that a local monitor can ask."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import RateCount
from games.shortcuts import View

logger = logging.getLogger(__name__)


def healthz(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        status, body = (200, "ok\n") if _can_write() else (503, "database unavailable\n")
        return HttpResponse(body, "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware


def _can_write() -> bool:
    """A read would still succeed on a full disk."""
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
