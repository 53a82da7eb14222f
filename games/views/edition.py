"""A page left open across an upgrade has old styles and scripts, so it is asked to reload."""

from functools import cache
from hashlib import sha256

from django.http import HttpRequest
from django.templatetags.static import static

# The script's hashed name changes with any module that it imports.
_ASSETS = ("js/game.js", "css/board.css", "css/game.css", "css/seats.css", "css/sheets.css")


@cache
def edition() -> str:
    return sha256(" ".join(map(static, _ASSETS)).encode()).hexdigest()[:8]


def is_outdated(request: HttpRequest) -> bool:
    """Only a browser's htmx says where its page is, and so only a browser is asked."""
    return "HX-Current-URL" in request.headers and request.headers.get("X-Edition") != edition()
