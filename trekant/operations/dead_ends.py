"""Leading on from an address that is a button's and no page's, or that a message has mangled."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path

from games.views.http import View

from .errors import error_page

GLUED = ".,;:!?…)]}>»«\"'\u201d\u2019* "

# The page that holds the button. Any other route leads to the front page.
_PAGES = {
    "accounts:logout": "accounts:overview",
    "daily:start_today": "daily:today",
    "daily:start": "daily:day",
    "daily:drop_practice": "daily:day",
}


def lead_onward(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, is_a_look = get_response(request), request.method in ("GET", "HEAD")
        if response.status_code == 404 and is_a_look and (meant := _unglued(request.path)):
            return HttpResponseRedirect(escape_uri_path(meant))
        if response.status_code != 405:
            return response
        if is_a_look and (match := request.resolver_match):
            page = _PAGES.get(match.view_name)
            return HttpResponseRedirect(
                reverse(page, kwargs=match.kwargs) if page else "/", status=303
            )
        page_instead = error_page(request, 405)
        page_instead["Allow"] = response["Allow"]
        return page_instead

    return middleware


def _unglued(path: str) -> str | None:
    bare = path.rstrip(f"{GLUED}/")
    if bare == path.rstrip("/"):
        return None
    return next((each for each in (f"{bare}/", bare) if is_valid_path(each)), None)
