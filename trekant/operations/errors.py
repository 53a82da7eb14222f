"""Danish error pages. None touches the database, which may be what failed."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE, get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.models import DamagedGame
from games.words.notices import Notice

# By status: the heading, and what to do about it.
MESSAGES = {
    400: ("Det forstod vi ikke", "Din browser sendte noget, som vi ikke kunne læse."),
    403: ("Her har du ikke adgang", "Siden er ikke åben for dig."),
    404: ("Siden findes ikke", "Måske er adressen skrevet forkert, eller også er siden flyttet."),
    405: ("Det kan man ikke her", "Din browser bad om noget, som denne side ikke kan."),
    413: ("Det var for meget på én gang", "Din browser sendte mere, end vi kan tage imod."),
    429: ("Lidt for travlt", "Der er kommet meget fra dit netværk. Prøv igen om nogle minutter."),
    500: ("Noget gik galt hos os", "Dit spil er gemt. Prøv igen om et øjeblik."),
    503: ("Prøv igen om lidt", "Vi kan ikke hente eller gemme spil lige nu. Intet er gået tabt."),
}
TOO_OLD = ("Siden var blevet for gammel", "Intet er ændret. Gå tilbage til spillet, og prøv igen.")
STILL_IN = ("Du er ikke blevet logget ud", "Siden var blevet for gammel. Prøv en gang til.")
NO_COOKIES = (
    "Spillet har brug for cookies",
    "Uden cookies kan vi ikke kende dig fra de andre spillere, så intet er ændret. "
    "Tillad cookies for denne side i browserens indstillinger, og prøv igen.",
)
FROM_ELSEWHERE = (
    "Vi kunne ikke se, hvor trykket kom fra",
    "Intet er ændret. Gå tilbage til spillet, og prøv igen. "
    "Hjælper det ikke, ligger fejlen nok hos os.",
)


@never_cache
def error_page(
    request: HttpRequest,
    status: int,
    message: tuple[str, str] | None = None,
    way_out: tuple[str, str] | None = None,
) -> HttpResponse:
    """`way_out` is a link's label and address."""
    heading, advice = message or MESSAGES[status]
    context = {"heading": heading, "advice": advice, "way_out": way_out}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError | InterfaceError):
        response = error_page(request, 503)
        response["Retry-After"] = "5"
        return response
    if isinstance(error, DamagedGame):
        return error_page(request, 500, ("Spillet kan ikke åbnes", Notice.DAMAGED.value))
    return error_page(request, 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("accounts:logout"):
        return error_page(request, 403, STILL_IN, ("Til Log ud", reverse("accounts:overview")))
    if reason == REASON_NO_CSRF_COOKIE and not request.COOKIES:
        message = NO_COOKIES
    else:
        message = FROM_ELSEWHERE if reason.startswith(("Origin", "Referer")) else TOO_OLD
    response = error_page(request, 403, message)
    if "HX-Request" in request.headers:
        # Only a script of our own origin can send that header or read this one.
        response["X-CSRFToken"] = get_token(request)
    return response
