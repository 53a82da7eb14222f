"""Refusals of what is too big or too often, and any refusal that no view has answered."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.people import limits
from games.people.middleware import Request
from games.shortcuts import View, go_home
from games.words.notices import Refused

from . import refusals
from .errors import error_page


class Guards:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            refusals.note("too_large", "the body is over the limit")
            return error_page(request, 413)
        response = self.get_response(request)
        response["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
        if "HX-Request" in request.headers:
            response["X-Trekant"] = "1"  # or a page could not tell us from a Wi-Fi portal
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):  # such as for a person who was erased a moment ago
            return go_home(request, error.notice)
        if not isinstance(error, limits.TooMany):
            return None
        refusals.note("rate_limit", f"one network is over the limit on {error}", request)
        response = error_page(request, 429)
        response["Retry-After"] = str(limits.WINDOW.seconds)
        return response
