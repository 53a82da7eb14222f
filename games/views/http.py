"""Answers that suit both htmx and plain forms."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games.words.notices import Notice

View = Callable[[HttpRequest], HttpResponse]

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def go_to(
    request: HttpRequest, url: str, notice: Notice | None = None, **query: object
) -> HttpResponse:
    if notice:
        query["notice"] = notice.code
    if query:
        url += f"?{urlencode(query)}"
    if is_htmx(request):
        return HttpResponseClientRedirect(url)
    return HttpResponseRedirect(url, status=303)


def go_home(request: HttpRequest, notice: Notice | None = None) -> HttpResponse:
    return go_to(request, reverse("pages:front"), notice)


def whole_number(sent: QueryDict, field: str) -> int | None:
    text = sent.get(field, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


def origin_of(request: HttpRequest) -> str:
    return settings.BASE_URL or f"{request.scheme}://{request.get_host()}"
