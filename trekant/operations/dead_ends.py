"""Leading on from an address that is a button's and no page's, or is typed or pasted wrong."""

import re
import unicodedata

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path, iri_to_uri

from games.shortcuts import View

from .errors import error_page

# All that can end an address. Whatever follows the last of them was stuck on by a message.
_UP_TO_THE_GLUE = re.compile(r".*[A-Za-z0-9_æøåÆØÅ-]")
_KEYCAP = re.compile(".\ufe0f?\u20e3")  # an emoji that begins with a plain digit
_AS_IN_ROUTES = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", " ": "-"})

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
        if response.status_code == 404 and is_a_look and (meant := _meant(request.path)):
            query = iri_to_uri(request.META.get("QUERY_STRING", ""))
            return HttpResponseRedirect(escape_uri_path(meant) + (query and f"?{query}"))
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


def _meant(path: str) -> str | None:
    """The nearest address that has a route. A token comes last, so its case is changed last."""
    bare = _unglued(path)
    folders, slash, last = bare.rpartition("/")
    spellings = (bare, _respelled(folders) + slash + last, _respelled(bare))
    guesses = (each + end for each in spellings for end in ("/", ""))
    meant = next(filter(is_valid_path, guesses), None)
    return None if meant in (path, f"{path}/") else meant  # Django adds a missing slash itself


def _unglued(path: str) -> str:
    composed = _KEYCAP.sub("", unicodedata.normalize("NFC", path))
    visible = "".join(each for each in composed if unicodedata.category(each) != "Cf")
    kept = _UP_TO_THE_GLUE.match(visible)
    return kept[0] if kept else ""


def _respelled(words: str) -> str:
    return words.lower().translate(_AS_IN_ROUTES)
