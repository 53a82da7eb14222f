"""A request that is too big is refused here, and every answer gets the site's own headers."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.shortcuts import View
from trekant.errors import error_page

from .logs import log_refusal


class Guards:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            log_refusal("too_large", "the body is over the limit")
            return error_page(request, 413)
        response = self.get_response(request)
        response["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
        if "HX-Request" in request.headers:
            response["X-Trekant"] = "1"  # or a page could not tell us from a Wi-Fi portal
        return response
