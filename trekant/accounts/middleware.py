"""A page acts only for the person that it was drawn for, and reloads after an upgrade."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from games.people import devices
from games.people.middleware import DRAWN_FOR, AnyView, Request, person_here
from games.people.players import faces_of
from games.push.subscriptions import ADDRESSEE
from games.shortcuts import back_query, edition, go_to
from games.words.names import is_among

HEADER = "X-Player"  # from scripts, whose requests may have no form


def for_the_device(view: AnyView) -> AnyView:
    """The view does the same whoever is playing."""
    view.is_for_the_device = True  # type: ignore[attr-defined]
    return view


class PageOwnerMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, view: object, *arguments: Any) -> HttpResponse | None:
        if (drawn_by := request.headers.get("X-Edition")) and drawn_by != edition():
            return HttpResponseClientRefresh()
        if hasattr(view, "is_for_anyone") or hasattr(view, "is_for_the_device"):
            return None
        if ADDRESSEE in request.GET and request.method == "GET":
            return _open_as_addressee(request)
        sent = request.POST if request.method == "POST" else request.GET
        drawn_for = sent.get(DRAWN_FOR, request.headers.get(HEADER))
        if drawn_for is None or (request.player and drawn_for == str(request.player.pk)):
            return None
        if not drawn_for and _may_be_the_newcomer(request):
            return None
        return _say_who_is_playing(request)


def _may_be_the_newcomer(request: Request) -> bool:
    """A page that was drawn for nobody suits the only person here, unless it names another."""
    own, typed = request.player.name if request.player else "", request.POST.get("name", "").strip()
    return len(request.people) < 2 and not (own and typed and not is_among(typed, [own]))


def _say_who_is_playing(request: Request) -> HttpResponse:
    unchanged = ", så dit tryk har ikke ændret noget" * (request.method == "POST")
    if request.player is None:
        said = f"Siden var til en spiller, der ikke længere er på denne enhed{unchanged}."
        return go_to(request, reverse("accounts:mine"), said)
    name = faces_of(request.people)[request.player.pk].name
    said = f"Nu er det {name}, der spiller her. Siden var til en anden{unchanged}."
    return go_to(request, reverse("accounts:people"), said, query=back_query(request))


def _open_as_addressee(request: Request) -> HttpResponse:
    """The one GET that changes who is playing. Only this device's messages hold the secret."""
    if request.device:
        with suppress(ValidationError):
            for each in request.device.subscriptions.filter(pk=request.GET[ADDRESSEE]):
                if person := person_here(request, each.player_id):
                    devices.choose(request.device, person)
    return go_to(request, request.path)
