"""A notice travels in a redirect's address, but is told once: not again on a reload."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.words.notices import Notice

from .http import View

TOLD_COOKIE = "trekant_told"


def told_once(get_response: View) -> View:
    """Middleware. The cookie marks what is told, so that without cookies nothing goes unsaid."""

    def middleware(request: HttpRequest) -> HttpResponse:
        code, told = request.GET.get("notice", ""), request.COOKIES.get(TOLD_COOKIE)
        response = get_response(request)
        onward = response.get("Location") or response.get("HX-Redirect") or ""
        if told and "notice=" in onward:
            response.delete_cookie(TOLD_COOKIE, samesite="Lax")
        elif Notice.from_code(code) and "no-store" in response.get("Cache-Control", ""):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(TOLD_COOKIE, code, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware


def notice_in(request: HttpRequest) -> Notice | None:
    code = request.GET.get("notice", "")
    return None if code == request.COOKIES.get(TOLD_COOKIE) else Notice.from_code(code)
