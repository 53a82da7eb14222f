"""A page acts only for the person that it was drawn for, and reloads after an upgrade."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from games.people import devices
from games.people.middleware import PLAYER_FIELD, Request, person_here
from games.people.players import faces_of
from games.play.views import game_page
from games.push.subscriptions import ADDRESSEE
from games.shortcuts import back_query, go_to
from games.words.names import is_among
from games.words.notices import Notice
from trekant.pages.context_processors import edition

_PLAYER_HEADER = "X-Player"  # from scripts, whose requests may have no form


class StalePageMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, view: object, *arguments: Any) -> HttpResponse | None:
        page_edition = request.headers.get("X-Edition")  # All that htmx sends must have it.
        if (page_edition or request.htmx.current_url) and page_edition != edition():
            if request.method == "POST" and view is game_page:  # The table shows notices.
                messages.warning(request, Notice.UPGRADED.value)
            reload = HttpResponseClientRefresh()
            reload["Cache-Control"] = "no-store"
            return reload
        if hasattr(view, "is_for_anyone") or hasattr(view, "is_for_any_person"):
            return None
        if ADDRESSEE in request.GET and request.method == "GET":
            return _open_as_addressee(request)
        sent = request.POST if request.method == "POST" else request.GET
        drawn_for = sent.get(PLAYER_FIELD, request.headers.get(_PLAYER_HEADER))
        if drawn_for is None or (request.player and drawn_for == str(request.player.pk)):
            return None
        if not drawn_for and _suits_only_person(request):
            return None
        return _say_who_is_playing(request)


def _suits_only_person(request: Request) -> bool:
    """Accept a page drawn for nobody if one person is here, unless its form names another."""
    own, typed = request.player.name if request.player else "", request.POST.get("name", "").strip()
    return len(request.people) < 2 and not (own and typed and not is_among(typed, [own]))


def _say_who_is_playing(request: Request) -> HttpResponse:
    unchanged = ", så dit tryk har ikke ændret noget" if request.method == "POST" else ""
    if request.player is None:
        notice = f"Siden var til en spiller, der ikke længere er på denne enhed{unchanged}."
        return go_to(request, reverse("accounts:mine"), notice)
    name = faces_of(request.people)[request.player.pk].name
    notice = f"Nu er det {name}, der spiller her. Siden var til en anden{unchanged}."
    return go_to(request, reverse("accounts:people"), notice, query=back_query(request))


def _open_as_addressee(request: Request) -> HttpResponse:
    """Switch to a push message's addressee, whose secret only this device's messages hold.

    This is the one GET that changes who is playing.
    """
    if request.device:
        with suppress(ValidationError):
            for each in request.device.subscriptions.filter(pk=request.GET[ADDRESSEE]):
                if person := person_here(request, each.player_id):
                    devices.choose(request.device, person)
    return go_to(request, request.path)
