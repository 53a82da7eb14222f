"""The question that a waiting page asks each second: is there anything new?"""

import re

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models.queries import load_revision

from .http import View

_ADDRESS = re.compile(r"/spil/([0-9]{1,18})/nyt/")


@require_safe
def any_news(request: HttpRequest, game_id: int) -> HttpResponse:
    """204 while the revision stands. Otherwise an empty 200, and the page looks for itself."""
    unchanged = request.META.get("QUERY_STRING") == f"revision={load_revision(game_id)}"
    headers = {"Cache-Control": "no-store", "Content-Length": "0"}
    return HttpResponse(status=204 if unchanged else 200, headers=headers)


def news_first(get_response: View) -> View:
    """Middleware. The answer holds nothing and needs no session, so it skips all the rest."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (found := _ADDRESS.fullmatch(request.path_info)):
            return get_response(request)
        try:
            return any_news(request, int(found[1]))
        except Error:  # not logged: every waiting page would report it each second
            return HttpResponse(status=503, headers={"Cache-Control": "no-store"})

    return middleware
