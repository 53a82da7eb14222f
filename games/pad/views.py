"""These views start a score pad, write on it, and let others watch it."""

import json
import re
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.forms import posted
from games.people import limits
from games.people.middleware import Request, ensure_player, for_any_person, same_for_everyone
from games.people.receipts import without_receipt
from games.shortcuts import (
    SharedLink,
    go_to,
    origin_of,
    require_GET_or_POST,
    waiting_notice,
    whole_number,
)
from games.variants import last_chosen

from . import store
from .entries import TAP_ID
from .forms import NamesForm
from .models import Pad
from .screen import BLANK_SCREEN, listed_pad, listed_pads, pad_screen, page_data, watched_screen
from .steps import draft_after, draft_to_correct
from .store import LoadedPad, PadPlayer

_DESCRIPTION = (
    "Spiller I med brikkerne fra æsken? Pointblokken regner for to til seks spillere, "
    "også broer, sekskanter og låst spil. Gratis og uden konto."
)
_UNKNOWN = "Vi kan ikke finde den pointblok. Åbn den dér, hvor den blev startet."


@require_GET_or_POST
@never_cache
def start(request: Request) -> HttpResponse:
    known = store.known_people(request)
    form = NamesForm(posted(request), last_chosen(request.player), has_suggestions=bool(known))
    if form.is_valid():
        limits.NEW_GAMES.charge(request)
        with form.catching_refusals():
            people = store.with_portraits(form.names, known)
            pad = store.start(ensure_player(request), people, form.variant)
            return go_to(request, pad.get_absolute_url())
    pads = listed_pads(*request.people)
    context = {
        "form": form,
        "known": known,
        "description": _DESCRIPTION,
        "pads_here": pads,
        "pads": [each for each in pads if request.player and each.owner_id == request.player.pk],
    }
    return render(request, "pad/start.html", context)


def _with_pad(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view a pad of someone on this device. Any other is like one that does not exist."""

    @never_cache
    @wraps(view)
    def guarded(request: Request, pad_id: int, **arguments: Any) -> HttpResponse:
        try:
            pad = Pad.objects.get(pk=pad_id, owner__in=request.people)
            if request.headers.get("X-Started", pad.started) != pad.started:
                raise Pad.DoesNotExist
            return view(request, pad, **arguments)
        except Pad.DoesNotExist:
            if request.htmx:
                return HttpResponse(status=404)  # so that the page keeps its unsaved taps
            return go_to(request, reverse("games:pads"), _UNKNOWN)

    return guarded


@for_any_person
@without_receipt(when=lambda request: "tap" in request.POST)
@require_GET_or_POST
@_with_pad
def keep_score(request: Request, pad: Pad, key: str = "") -> HttpResponse:
    """Show the pad, or write one tap on it. Scripts get the pad as data, and draw it themselves."""
    if request.method == "POST":
        return _answer_tap(request, pad)
    loaded = LoadedPad(pad)
    if request.htmx:
        return JsonResponse({"pad": page_data(loaded)}, headers={"X-CSRFToken": get_token(request)})
    draft = draft_to_correct(loaded, key) if key else request.GET.get("vis", "")
    return _render_pad(request, loaded, draft, waiting_notice(request))


def _answer_tap(request: Request, pad: Pad) -> HttpResponse:
    action, address = request.POST.get("do", ""), pad.get_absolute_url()
    if action.startswith("?"):  # Without scripts, each step is a request.
        return go_to(request, address, query={"vis": action[1:]} if action[1:] else None)
    tap, name = request.POST.get("tap") or secrets.token_hex(5), request.POST.get("seat_name", "")
    if not re.fullmatch(TAP_ID, tap):
        return HttpResponse(status=400)
    person = PadPlayer(name, "")
    if name:
        [person] = store.with_portraits([name.strip()], store.known_people(request))
    loaded, refusal = store.write(pad, tap, action, person)
    if request.htmx:
        return JsonResponse({"pad": page_data(loaded), "refusal": refusal})
    if refusal and "seat_name" in request.POST:
        seat = action.partition(" ")[2]
        return _render_pad(request, loaded, f"name {seat}", refusal, typed_name=name)
    draft = draft_after(action)
    return go_to(request, address, refusal, query={"vis": draft} if draft else None)


def _render_pad(
    request: Request, loaded: LoadedPad, draft: str, notice: str, typed_name: str = ""
) -> HttpResponse:
    screen = pad_screen(loaded, draft, whole_number(request.GET, "runde"))
    context = {
        **BLANK_SCREEN,
        "pad": loaded.pad,
        "data": json.dumps(page_data(loaded), ensure_ascii=False),
        "draft": "" if screen["step"].is_resting and not any(screen["step"].tiles) else draft,
        "screen": {**screen, "name": typed_name or screen["name"]},
        "notice": notice,
        "shared": "\n".join([*screen["shared"], origin_of(request) + reverse("games:pads")]),
    }
    return render(request, "pad/pad.html", context)


@same_for_everyone
@require_safe
@never_cache
def blank(request: Request) -> HttpResponse:
    """Show a pad with nothing on it. The service worker keeps it, and a script fills it in."""
    return render(request, "pad/pad.html", BLANK_SCREEN)


@require_GET_or_POST
@_with_pad
def share(request: Request, pad: Pad) -> HttpResponse:
    """Make, show or withdraw the link by which others watch."""
    if request.method == "POST":
        is_open = "withdraw" not in request.POST
        store.set_link(pad, is_open=is_open)
        return go_to(request, request.path, done="" if is_open else "Linket virker ikke længere.")
    link = None
    if pad.token:
        address = origin_of(request) + reverse("games:pad_watch", args=[pad.token])
        link = SharedLink(address, "Følg stillingen i vores trekantdomino:")
    return render(request, "pad/share.html", {"pad": pad, "link": link})


@same_for_everyone
@require_safe
@never_cache
def watch(request: Request, token: str) -> HttpResponse:
    """Show the score to anyone with the link. With `revision`, only tell if it has changed."""
    pads = Pad.objects.filter(token=token)
    if "revision" in request.GET:
        pad = pads.only("written_at").first()
        return HttpResponse(status=204 if pad and pad.revision == request.GET["revision"] else 200)
    try:
        loaded = LoadedPad(pads.get())
    except Pad.DoesNotExist:
        if request.htmx:
            return HttpResponseClientRefresh()
        return render(request, "pad/closed.html", status=404)
    return render(request, "pad/watch.html", {"pad": loaded.pad, "screen": watched_screen(loaded)})


@require_GET_or_POST
@_with_pad
def delete(request: Request, pad: Pad) -> HttpResponse:
    if request.method == "POST":
        store.delete(pad)
        return go_to(request, reverse("games:pads"), done="Pointblokken er slettet.")
    return render(request, "pad/delete.html", {"pad": listed_pad(pad)})
