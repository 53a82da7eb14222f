"""A request that fails is answered here, with a Danish error page or a redirect.

None of it touches the database, which may be what failed.
"""

import logging
import re
import sys
import unicodedata

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.views.decorators.cache import never_cache

from games.models import DamagedGame
from games.people import limits
from games.people.middleware import Request
from games.shortcuts import View, go_home, go_to, is_htmx
from games.words.notices import Notice, Refused

from .operations.logs import is_from_elsewhere, log_refusal

# Each status has a heading, and advice on what to do.
_MESSAGES = {
    400: ("Det forstod vi ikke", "Din browser sendte noget, som vi ikke kunne læse."),
    403: ("Her har du ikke adgang", "Siden er ikke åben for dig."),
    404: ("Siden findes ikke", "Måske er adressen skrevet forkert."),
    405: ("Det kan man ikke her", "Din browser bad om noget, som denne side ikke kan."),
    413: ("Det var for meget på én gang", "Din browser sendte mere, end vi kan tage imod."),
    429: ("Lidt for travlt", "Der er kommet meget fra dit netværk. Prøv igen om nogle minutter."),
    500: ("Noget gik galt hos os", "Dit spil er gemt. Prøv igen om et øjeblik."),
    503: ("Prøv igen om lidt", "Vi kan ikke hente eller gemme spil lige nu. Intet er gået tabt."),
}
_TOO_OLD = ("Siden var blevet for gammel", "Intet er ændret. Gå tilbage til spillet, og prøv igen.")
_NOT_SIGNED_OUT = ("Du er ikke blevet logget ud", "Siden var blevet for gammel. Prøv en gang til.")
_NO_COOKIES = (
    "Spillet har brug for cookies",
    "Uden cookies kan vi ikke kende dig fra de andre spillere, så intet er ændret. "
    "Tillad cookies for denne side i browserens indstillinger, og prøv igen.",
)
_FROM_ELSEWHERE = (
    "Vi kunne ikke se, hvor trykket kom fra",
    "Intet er ændret. Gå tilbage til spillet, og prøv igen. "
    "Hjælper det ikke, ligger fejlen nok hos os.",
)
# An address ends in one of these characters. What follows is punctuation or emoji from a chat.
_WITHOUT_TRAILING_JUNK = re.compile(r".*[A-Za-z0-9_æøåÆØÅ-]")
_KEYCAP = re.compile(".\ufe0f?\u20e3")  # an emoji that begins with a plain digit
_ROUTE_SPELLING = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", " ": "-"})
# A GET of a POST-only route leads to the page with its button, or else to the front page.
_BUTTON_PAGES = {
    "accounts:logout": "accounts:overview",
    "daily:start_today": "daily:today",
    "daily:start": "daily:day",
    "daily:drop_practice": "daily:day",
}

logger = logging.getLogger(__name__)


@never_cache
def error_page(
    request: HttpRequest,
    status: int,
    message: tuple[str, str] | None = None,
    way_out: tuple[str, str] | None = None,
) -> HttpResponse:
    """Render a heading and advice for the status. `way_out` is a link's label and address."""
    heading, advice = message or _MESSAGES[status]
    context = {"heading": heading, "advice": advice, "way_out": way_out}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = error_page(request, 503)
        response["Retry-After"] = "5"
        return response
    return error_page(request, 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("accounts:logout"):
        link = ("Til Log ud", reverse("accounts:overview"))
        return error_page(request, 403, _NOT_SIGNED_OUT, link)
    message = _TOO_OLD if request.COOKIES else _NO_COOKIES
    response = error_page(request, 403, _FROM_ELSEWHERE if is_from_elsewhere(request) else message)
    if is_htmx(request):
        # Only a script of our own origin can send that header or read this one.
        response["X-CSRFToken"] = get_token(request)
    return response


class ErrorMiddleware:
    """This answers refusals, damaged games and rate limits, and redirects mistyped addresses."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, is_safe = self.get_response(request), request.method in ("GET", "HEAD")
        if response.status_code == 404 and is_safe and (found := _intended_path(request.path)):
            query = iri_to_uri(request.META.get("QUERY_STRING", ""))
            return HttpResponseRedirect(escape_uri_path(found) + (f"?{query}" if query else ""))
        if response.status_code != 405:
            return response
        if is_safe and (match := request.resolver_match):
            page = _BUTTON_PAGES.get(match.view_name)
            address = reverse(page, kwargs=match.kwargs) if page else "/"
            return HttpResponseRedirect(address, status=303)
        not_allowed = error_page(request, 405)
        not_allowed["Allow"] = response["Allow"]
        return not_allowed

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return go_to(request, request.refusal_url or reverse("pages:front"), str(error))
        if isinstance(error, DamagedGame):
            logger.error("Cannot open a stored game", exc_info=error)
            return go_home(request, Notice.DAMAGED)
        if not isinstance(error, limits.TooMany):
            return None
        log_refusal("rate_limit", f"one network is over the limit on {error}", request)
        response = error_page(request, 429)
        response["Retry-After"] = str(limits.WINDOW.seconds)
        return response


def _intended_path(path: str) -> str | None:
    """Guess the route that was meant. The last part may be a token, so it is respelled last."""
    bare = _without_junk(path)
    folders, slash, last = bare.rpartition("/")
    spellings = (bare, _respelled(folders) + slash + last, _respelled(bare))
    guesses = (each + end for each in spellings for end in ("/", ""))
    found = next(filter(is_valid_path, guesses), None)
    return None if found in (path, f"{path}/") else found  # Django adds a missing slash itself


def _without_junk(path: str) -> str:
    composed = _KEYCAP.sub("", unicodedata.normalize("NFC", path))
    visible = "".join(each for each in composed if unicodedata.category(each) != "Cf")
    kept = _WITHOUT_TRAILING_JUNK.match(visible)
    return kept[0] if kept else ""


def _respelled(words: str) -> str:
    return words.lower().translate(_ROUTE_SPELLING)
