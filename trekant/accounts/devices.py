"""These views choose, add, merge and remove a device's people, and move one to a new phone."""

import re

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Player, Transfer
from games.people import devices, limits, middleware, players, transfers
from games.people.middleware import Request, load_people, new_person, person_here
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
from games.words.names import BadName
from games.words.notices import Notice, Refused

from . import personal_data
from .middleware import for_the_device

WRONG_CODE = (
    "Koden er skrevet forkert, brugt eller udløbet. Tjek den, eller lav en ny på den gamle telefon."
)
TOO_MANY_CODES = (
    "Der er prøvet for mange koder fra dit netværk. Scan QR-koden i stedet, "
    "eller vent ti minutter, og lav så en ny kode."
)
_PATH_OF_A_LINK = re.compile(r"(?:https?://)?[^\s/]*((?:/[\w-]+)+)", re.ASCII)


def _to_the_list(request: Request, notice: str = "", done: str = "") -> HttpResponse:
    return go_to(request, reverse("accounts:people"), notice, done=done, query=next_query(request))


@for_the_device
@require_GET_or_POST
@never_cache
def choose(request: Request) -> HttpResponse:
    player, device, sent = request.player, request.device, request.POST
    onward = next_address(request) or reverse("pages:front")
    entries = {field: {"field": field, "value": sent.get(field, "")} for field in ("name", "first")}
    try:
        if "person" in sent:
            if not device or not (person := person_here(request, whole_number(sent, "person"))):
                raise Refused(Notice.PERSON_GONE)
            devices.choose(device, person)
            load_people(request)
            return go_to(request, onward)
        if request.method == "POST" and _add(request, entries):
            return go_to(request, onward)
    except Refused as refusal:
        return _to_the_list(request, refusal.notice)
    context = {
        **entries,
        "next": next_address(request),
        "people": list(faces_of(request.people).values()),
        "has_room": len(request.people) < devices.MOST_PEOPLE,
        "most": devices.MOST_PEOPLE,
        "joinable": [
            each.pk
            for each in request.people
            if player and device and personal_data.can_merge(each, player, device)
        ],
    }
    return render(request, "accounts/people.html", context)


def _add(request: Request, entries: dict[str, dict[str, str]]) -> bool:
    """`first` names the one who has had the device alone, and so has had no need of a name."""
    taken, cleaned = [each.name for each in request.people], dict[str, str]()
    for field, entry in entries.items():
        if field == "name" or entry["value"].strip():
            try:
                whose = request.player if field == "first" else None
                cleaned[field] = players.free_name(
                    whose, entry["value"], [*taken, *cleaned.values()]
                )
            except BadName as fault:
                entry["error"] = str(fault)
                return False
    with transaction.atomic():
        if "first" in cleaned and len(request.people) == 1 and not request.people[0].name:
            seats.rename(request.people[0], cleaned["first"])
        new_person(request, cleaned["name"])
    return True


@for_the_device
@require_safe
@never_cache
def playing_now(request: Request) -> HttpResponse:
    """For static/site/person.js."""
    return HttpResponse(str(request.player.pk if request.player else ""), "text/plain")


def after_arrival(
    request: Request, before: Player | None, onward: str, done: str = ""
) -> HttpResponse:
    """Someone has come by password or code. The guest who played here may be the same person."""
    if before and not before.user_id and before != request.player:
        question = reverse("accounts:join", args=[before.pk])
        return go_to(request, question, done=done, query={"next": onward})
    return go_to(request, onward, done=done)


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
    try:
        news = personal_data.merge(guest, player, device)
    except Refused as refusal:
        return go_to(request, onward, refusal.notice)
    return go_to(request, onward, done=" ".join(["Nu er dine spil samlet.", *news]))


@for_the_device
@require_GET_or_POST
@never_cache
def remove_person(request: Request, player_id: int) -> HttpResponse:
    """A guest who is nowhere else is erased, since nobody could reach or delete the data later."""
    device, person = request.device, person_here(request, player_id)
    if not (device and person):
        return _to_the_list(request)
    face, is_asked = faces_of(request.people)[person.pk], request.method == "POST"
    try:
        if is_asked and devices.remove_person(device, person):
            load_people(request)
            return _to_the_list(
                request, done=f"{face.name} er fjernet fra denne enhed. Spillene er ikke slettet."
            )
    except Refused:
        return _to_the_list(request)
    if (
        is_asked
        and "erase" in request.POST
        and personal_data.erase(person, request.searches.unpaid())
    ):
        load_people(request)
        return _to_the_list(request, done=f"{face.name} er fjernet, og spillene er slettet.")
    context = {"person": face, "is_only_way": devices.is_only_way(person, device)}
    return render(request, "accounts/take_off.html", context)


@require_GET_or_POST
@never_cache
def show_code(request: Request) -> HttpResponse:
    if not (player := request.player):
        return go_to(request, reverse("accounts:code"))
    if request.method == "POST":
        transfers.begin(player)
        return go_to(request, request.path)
    context: dict[str, object] = {"minutes": transfers.LASTS.seconds // 60}
    if transfer := transfers.usable().filter(player=player).first():
        address = origin_of(request) + reverse("accounts:arrive", args=[transfer.token])
        context["link"] = SharedLink(address)
        context |= {"code": transfers.grouped_code(transfer.code), "expires": transfer.expires}
    return render(request, "accounts/transfer.html", context)


@for_the_device
@require_GET_or_POST
@never_cache
def type_code(request: Request) -> HttpResponse:
    typed, error, status = request.POST.get("code", ""), "", 200
    if request.method == "POST":
        if path := _own_path_in(typed):
            return go_to(request, path, query=next_query(request))
        try:
            limits.CODES.charge(request)
        except limits.TooMany:
            error, status = TOO_MANY_CODES, 429
        else:
            if transfer := transfers.with_code(typed):
                address = reverse("accounts:arrive", args=[transfer.token])
                return go_to(request, address, query=next_query(request))
            error = WRONG_CODE
    return render(request, "accounts/code.html", {"typed": typed, "error": error}, status=status)


def _own_path_in(typed: str) -> str | None:
    """A home-screen app has no address bar, so any of the site's links can be pasted as a code."""
    paths = (f"{each}/" for each in _PATH_OF_A_LINK.findall(typed[:500]))
    return next(filter(is_valid_path, paths), None)


@for_the_device
@require_GET_or_POST
@never_cache
def arrive(request: Request, token: str) -> HttpResponse:
    before, home = request.player, next_address(request) or reverse("accounts:mine")
    transfer = Transfer.objects.select_related("player").filter(token=token).first()
    is_here = bool(transfer and person_here(request, transfer.player_id))
    if transfer and transfer.is_used and is_here:  # by a second tap, or by Back
        return go_to(request, home)
    if not transfer or not transfers.usable().filter(token=token).exists():
        return render(request, "accounts/code.html", {"notice": Notice.OLD_CODE}, status=410)
    context = {"person": Face.of(transfer.player), "is_here": is_here, "notice": ""}
    if request.method == "POST" and not is_here:
        try:
            transfers.complete(request, transfer)
            return after_arrival(request, before, home, "Nu er du også på denne enhed.")
        except Refused as refusal:
            context["notice"] = refusal.notice
    return render(request, "accounts/arrive.html", context)


@require_POST
@never_cache
def sign_the_others_out(request: Request) -> HttpResponse:
    home = reverse("accounts:mine")
    try:
        middleware.sign_the_others_out(request)
    except Refused as refusal:
        return go_to(request, home, refusal.notice)
    return go_to(request, home, done="Du er logget ud på dine andre enheder.")
