"""A family's link lets a person join, or ask for their own place from another browser."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.forms import NameForm, posted, require_free_name
from games.models import Claim, Family, Membership
from games.people import families, limits, places
from games.people.middleware import Request, ensure_player, new_person, person_here
from games.people.players import Face
from games.push.outbox import Message, notify
from games.shortcuts import go_to, require_GET_or_POST
from games.tables import seats
from games.words.names import is_among
from games.words.notices import Notice, Refused

from .views import address_of, family_page, invitations_to

ASKED_NAME = "navn"  # in the query, so that Back leads to the question again


@require_GET_or_POST
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    family = families.by_token(token)
    if family is None:
        return _closed(request, Notice.OLD_FAMILY_LINK, status=404)
    own = families.families_of(request.player)
    if family in own:
        # The page stays at this address, so that the next person on the device comes back to it.
        is_pressed = request.method == "POST"
        return (
            go_to(request, address_of(family)) if is_pressed else family_page(request, family, own)
        )
    form = NameForm(posted(request), auto_id="join-%s")
    try:
        if request.method == "POST" and (answer := _answer(request, family, form)):
            return answer
    except Refused as refusal:
        return _closed(request, str(refusal))
    claim = request.player and request.player.claims.filter(place__family=family).first()
    if claim and not claim.is_declined:
        return render(request, "families/waiting.html", _about(family, claim.place))
    if (asked := request.GET.get(ASKED_NAME)) and (place := families.place_named(family, asked)):
        return _ask_who_it_is(request, family, place)
    context = {
        **invitations_to(request.player),
        "title": family.name,
        "founder": Face.of(families.founder_of(family)),
        "form": form,
        "was_declined": bool(claim),
    }
    return render(request, "families/join.html", context)


def _ask_who_it_is(request: Request, family: Family, place: Membership) -> HttpResponse:
    context = {
        **_about(family, place),
        "is_here": bool(person_here(request, place.player_id)),
        "form": NameForm(auto_id="join-%s"),
    }
    return render(request, "families/are_you.html", context)


def _closed(request: Request, why: str, status: int = 200) -> HttpResponse:
    return render(request, "families/closed.html", {"why": why}, status=status)


def _answer(request: Request, family: Family, form: NameForm) -> HttpResponse | None:
    """Act on what was posted at the link. With None, the form is to be shown again."""
    if "withdraw" in request.POST:
        Claim.objects.filter(player=request.player, place__family=family).delete()
        return go_to(request, family.link)
    if "place" in request.POST:
        _ask_for_place(request, family, request.POST["place"])
        return go_to(request, family.link)
    if not form.is_valid():
        return None
    if place := families.place_named(family, form.cleaned_data["name"]):
        return go_to(request, family.link, query={ASKED_NAME: place.holder.name})
    families.require_room(family)
    # A person has one name, so one whose own is taken here gets the new one everywhere.
    name = request.player.name if request.player else ""
    if not name or families.place_named(family, name):
        name = form.cleaned_data["name"]
        require_free_name(form, "name", request.player)
    if form.is_valid():
        with form.catching_refusals():
            player = ensure_player(request, [each.portrait for each in families.people_of(family)])
            with transaction.atomic():
                seats.rename(player, name)
                families.join(family.token, player)
            return go_to(request, address_of(family), done="Velkommen! Nu er du med.")
    return None


def _about(family: Family, place: Membership) -> dict[str, object]:
    """Someone who has only the link is told no name but the founder's and the one they typed."""
    givers, founder = places.givers_of(family, place), families.founder_of(family)
    return {
        "member": Face.of(place.holder),
        "name": place.holder.name,
        "has_givers": bool(givers),
        "giver": Face.of(founder).name if founder in givers else "en af de andre i familien",
    }


def _ask_for_place(request: Request, family: Family, name: str) -> None:
    """Whoever has another name here is someone else, and must not become the one who asks."""
    if not families.place_named(family, name):
        raise Refused(Notice.NO_SUCH_MEMBER)
    limits.NEW_GAMES.charge(request)
    player = request.player
    if player is None or not is_among(player.name, ["", name]):
        player = new_person(request)
    claim = places.ask(family.token, name, player)
    title = f"Nogen beder om at være {Face.of(claim.place.holder).name} i familien"
    message = Message(title, "Trekantdomino", reverse("pages:front"), f"place-{claim.place_id}")
    for giver in places.givers_of(family, claim.place):
        notify(giver.pk, message)
