"""The people on this device: choosing, adding, joining and taking off."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Player
from games.people import devices, players
from games.people.faces import faces_of
from games.people.visitors import Request, look_again, new_person, person_here
from games.tables import names
from games.views.http import go_to, next_address, onward_query, shows_a_form, whole_number
from games.words.names import BadName
from games.words.notices import Notice, Refused
from trekant.accounts import history
from trekant.accounts.tabs import for_the_device


def _to_the_list(request: Request, notice: str = "", done: str = "") -> HttpResponse:
    return go_to(
        request, reverse("accounts:people"), notice, done=done, query=onward_query(request)
    )


@for_the_device
@shows_a_form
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
            look_again(request)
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
            if player and device and history.can_join(each, player, device)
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
            names.rename(request.people[0], cleaned["first"])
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


@shows_a_form
@never_cache
def join(request: Request, player_id: int) -> HttpResponse:
    player, device, guest = request.player, request.device, person_here(request, player_id)
    onward = next_address(request) or reverse("accounts:people")
    if not (player and device and guest and history.can_join(guest, player, device)):
        return go_to(request, onward, Notice.NO_JOIN if request.method == "POST" else "")
    if request.method != "POST":
        face = faces_of(request.people)[guest.pk]
        context = {"guest": face, "games": guest.seats.count(), "onward": onward}
        return render(request, "accounts/join.html", context)
    try:
        news = history.join(guest, player, device)
    except Refused as refusal:
        return go_to(request, onward, refusal.notice)
    return go_to(request, onward, done=" ".join(["Nu er dine spil samlet.", *news]))


@for_the_device
@shows_a_form
@never_cache
def take_off(request: Request, player_id: int) -> HttpResponse:
    """A guest who is nowhere else is erased, since nobody could reach or delete the data later."""
    device, person = request.device, person_here(request, player_id)
    if not (device and person):
        return _to_the_list(request)
    face, is_asked = faces_of(request.people)[person.pk], request.method == "POST"
    try:
        if is_asked and devices.take_off(device, person):
            look_again(request)
            return _to_the_list(
                request, done=f"{face.name} er fjernet fra denne enhed. Spillene er ikke slettet."
            )
    except Refused:
        return _to_the_list(request)
    if is_asked and "erase" in request.POST and history.erase(person, request.searches.unpaid()):
        look_again(request)
        return _to_the_list(request, done=f"{face.name} er fjernet, og spillene er slettet.")
    context = {"person": face, "is_only_way": devices.is_only_way(person, device)}
    return render(request, "accounts/take_off.html", context)
