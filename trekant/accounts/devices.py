"""These views choose, add, merge and remove a device's people, and move one to a new phone."""

import re

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.forms import posted
from games.models import Player, Transfer
from games.people import devices, limits, middleware, transfers
from games.people.middleware import Request, for_any_person, load_people, new_person, person_here
from games.people.players import Face, faces_of
from games.shortcuts import (
    SharedLink,
    go_to,
    next_address,
    next_query,
    origin_of,
    require_GET_or_POST,
    whole_number,
)
from games.tables import seats
from games.words.notices import Notice, Refused

from . import personal_data
from .forms import CodeForm, NewPersonForm

_WRONG_CODE = "Koden er skrevet forkert, brugt eller udløbet."
_TOO_MANY_CODES = (
    "Der er prøvet for mange koder fra dit netværk. Scan QR-koden i stedet, "
    "eller vent ti minutter, og lav så en ny kode."
)
_PATH_OF_A_LINK = re.compile(r"(?:https?://)?[^\s/]*((?:/[\w-]+)+)", re.ASCII)


@for_any_person
@require_GET_or_POST
@never_cache
def choose(request: Request) -> HttpResponse:
    player, device, sent = request.player, request.device, request.POST
    onward = next_address(request) or reverse("pages:front")
    request.refusal_url = _people_address(request)
    if "person" in sent:
        if not device or not (person := person_here(request, whole_number(sent, "person"))):
            raise Refused(Notice.PERSON_GONE)
        devices.choose(device, person)
        load_people(request)
        return go_to(request, onward)
    if (form := NewPersonForm(request)).is_valid():
        first, here = form.cleaned_data["first"], request.people
        with transaction.atomic():
            if first and len(here) == 1 and not here[0].name:
                seats.rename(here[0], first)
            new_person(request, form.cleaned_data["name"])
        return go_to(request, onward)
    context = {
        "form": form,
        "next": next_address(request),
        "people": list(faces_of(request.people).values()),
        "has_room": len(request.people) < devices.MOST_PEOPLE,
        "most_people": devices.MOST_PEOPLE,
        "mergeable": [
            each.pk
            for each in request.people
            if player and device and personal_data.can_merge(each, player, device)
        ],
    }
    return render(request, "accounts/people.html", context)


def _people_address(request: Request) -> str:
    return reverse("accounts:people", query=next_query(request))


@for_any_person
@require_safe
@never_cache
def playing_now(request: Request) -> HttpResponse:
    """Tell static/site/person.js the id of the person who is playing."""
    return HttpResponse(str(request.player.pk if request.player else ""), "text/plain")


@require_GET_or_POST
@never_cache
def merge_people(request: Request, player_id: int) -> HttpResponse:
    player, device, guest = request.player, request.device, person_here(request, player_id)
    onward = next_address(request) or reverse("accounts:people")
    if not (player and device and guest and personal_data.can_merge(guest, player, device)):
        return go_to(request, onward, Notice.NO_JOIN if request.method == "POST" else "")
    if request.method != "POST":
        face = faces_of(request.people)[guest.pk]
        context = {"guest": face, "games": guest.seats.count(), "onward": onward}
        return render(request, "accounts/join.html", context)
    request.refusal_url = onward
    notices = personal_data.merge(guest, player, device)
    return go_to(request, onward, done=" ".join(["Nu er dine spil samlet.", *notices]))


@for_any_person
@require_GET_or_POST
@never_cache
def remove_person(request: Request, player_id: int) -> HttpResponse:
    """Take a person off the device. A guest who has no other device is erased too."""
    device, person = request.device, person_here(request, player_id)
    request.refusal_url = back = _people_address(request)
    if not (device and person):
        return go_to(request, back)
    face = faces_of(request.people)[person.pk]
    if request.method == "POST":
        done = ""
        if devices.remove_person(device, person):
            done = f"{face.name} er fjernet fra denne enhed. Spillene er ikke slettet."
        elif "erase" in request.POST and personal_data.erase(person, request.searches.unpaid()):
            done = f"{face.name} er fjernet, og spillene er slettet."
        if done:
            load_people(request)
            return go_to(request, back, done=done)
    context = {"person": face, "is_only_device": devices.is_only_device(person, device)}
    return render(request, "accounts/take_off.html", context)


@require_GET_or_POST
@never_cache
def show_code(request: Request) -> HttpResponse:
    if not (player := request.player):
        return go_to(request, reverse("accounts:code"))
    if request.method == "POST":
        transfers.begin(player)
        return go_to(request, request.path)
    context: dict[str, object] = {"minutes": transfers.LIFETIME.seconds // 60}
    if transfer := transfers.usable().filter(player=player).first():
        address = origin_of(request) + reverse("accounts:arrive", args=[transfer.token])
        context["link"] = SharedLink(address)
        context |= {"code": transfers.grouped_code(transfer.code), "expires": transfer.expires}
    return render(request, "accounts/transfer.html", context)


@for_any_person
@require_GET_or_POST
@never_cache
def type_code(request: Request) -> HttpResponse:
    form, status = CodeForm(posted(request), auto_id="%s"), 200
    if form.is_valid():
        typed = form.cleaned_data["code"] or ""
        if path := _own_path_in(typed):
            return go_to(request, path, query=next_query(request))
        try:
            limits.CODES.charge(request)
        except limits.TooMany:
            error, status = _TOO_MANY_CODES, 429
        else:
            if transfer := transfers.with_code(typed):
                address = reverse("accounts:arrive", args=[transfer.token])
                return go_to(request, address, query=next_query(request))
            error = _WRONG_CODE
        form.add_error("code", error)
    return render(request, "accounts/code.html", {"form": form}, status=status)


def _own_path_in(typed: str) -> str | None:
    """Find one of the site's links in pasted text, since a home-screen app has no address bar."""
    paths = (f"{each}/" for each in _PATH_OF_A_LINK.findall(typed[:500]))
    return next(filter(is_valid_path, paths), None)


@for_any_person
@require_GET_or_POST
@never_cache
def arrive(request: Request, token: str) -> HttpResponse:
    before, home = request.player, next_address(request) or reverse("accounts:mine")
    transfer = Transfer.objects.select_related("player").filter(token=token).first()
    is_here = bool(transfer and person_here(request, transfer.player_id))
    if transfer and transfer.is_used and is_here:  # by a second tap, or by Back
        return go_to(request, home)
    if not transfer or not transfers.usable().filter(token=token).exists():
        context = {"form": CodeForm(auto_id="%s"), "notice": Notice.OLD_CODE}
        return render(request, "accounts/code.html", context, status=410)
    if request.method == "POST" and not is_here:
        request.refusal_url = request.get_full_path()
        transfers.complete(request, transfer)
        return redirect_after_sign_in(request, before, home, "Nu har du også dine spil her.")
    context = {"person": Face.of(transfer.player), "is_here": is_here}
    return render(request, "accounts/arrive.html", context)


def redirect_after_sign_in(
    request: Request, before: Player | None, onward: str, done: str = ""
) -> HttpResponse:
    """Go onward after a password or code, but first offer to merge the guest who played here."""
    if before and not before.user_id and before != request.player:
        question = reverse("accounts:join", args=[before.pk])
        return go_to(request, question, done=done, query={"next": onward})
    return go_to(request, onward, done=done)


@require_POST
@never_cache
def sign_the_others_out(request: Request) -> HttpResponse:
    request.refusal_url = home = reverse("accounts:overview")
    middleware.sign_the_others_out(request)
    return go_to(request, home, done="Du er logget ud på dine andre enheder.")
