"""Every app's views share these helpers for redirects, notices, addresses and links to pass on."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games.models import DamagedGame
from games.words.notices import Notice

View = Callable[[HttpRequest], HttpResponse]
require_GET_or_POST = require_http_methods(["GET", "HEAD", "POST"])
_OWNED_IDS = {"game_id", "pad_id", "member_id"}  # the route arguments of one person's own page

logger = logging.getLogger(__name__)


class NoticeStorage(CookieStorage):
    cookie_name = "trekant_notice"  # Cookies ignore ports, so Django's own name may be taken.


def is_htmx(request: HttpRequest) -> bool:
    """Unlike `request.htmx`, this also works before that middleware has run."""
    return "HX-Request" in request.headers


def go_to(
    request: HttpRequest,
    url: str,
    notice: str = "",
    *,
    done: str = "",
    query: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Redirect to a page, which shows once the `notice` of a problem, or what was `done`."""
    messages.warning(request, str(notice))
    messages.success(request, str(done))
    if query:
        url += f"?{urlencode(query)}"
    if is_htmx(request):
        return HttpResponseClientRedirect(url)
    return HttpResponseRedirect(url, status=303)


def go_home(request: HttpRequest, notice: str = "") -> HttpResponse:
    return go_to(request, reverse("pages:front"), notice)


@contextmanager
def noting_damage(context: dict[str, Any]) -> Iterator[None]:
    """Let a page go on without the part that shows a damaged game, and with a notice instead."""
    try:
        yield
    except DamagedGame:
        logger.exception("Cannot open a stored game")
        context["notice"] = Notice.DAMAGED.value


def waiting_notice(request: HttpRequest) -> str:
    """Take the queued notices as one text. An htmx request leaves them for the next whole page."""
    if is_htmx(request):
        return ""
    waiting = list(messages.get_messages(request))
    for each in waiting:
        if each.extra_tags:  # It comes with a link, so it waits for a page that can show one.
            messages.add_message(request, each.level, each.message, each.extra_tags)
    return " ".join(dict.fromkeys(str(each) for each in waiting if not each.extra_tags))


def next_address(request: HttpRequest) -> str:
    """Return the local address that the visitor was on the way to, or an empty string."""
    address = request.POST.get("next") or request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(
        address, allowed_hosts=None
    )
    return address if is_ours and address.isprintable() and len(address) < 200 else ""


def next_query(request: HttpRequest) -> dict[str, str]:
    """Return the query that passes `next_address` on."""
    return {"next": address} if (address := next_address(request)) else {}


def back_query(request: HttpRequest) -> dict[str, str]:
    """Return the query that leads another person back to this page, unless it is private."""
    route = request.resolver_match
    if route and route.namespace == "accounts":
        return next_query(request)
    if not route or (getattr(request, "player", None) and route.kwargs.keys() & _OWNED_IDS):
        return {}
    return {"next": request.path}


def whole_number(data: QueryDict, field: str) -> int | None:
    text = data.get(field, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


def origin_of(request: HttpRequest) -> str:
    return settings.BASE_URL or f"{request.scheme}://{request.get_host()}"


@lru_cache(maxsize=512)
def qr_code(address: str) -> str:
    # Any mask scans, and trying all eight would take longer than a tap.
    code = segno.make(address, error="m", micro=False, mask=2)
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return f'<div class="qr" role="img" aria-label="QR-kode med linket">{drawing}</div>'


class SharedLink(NamedTuple):
    """A shared link is an address to pass on, as templates/share.html shows it."""

    address: str
    message: str = ""  # goes with it to the share sheet

    def qr(self) -> SafeString:
        return SafeString(qr_code(self.address))
