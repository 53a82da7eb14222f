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

from .views import address_of, family_page, invitations_context

_NAME_PARAMETER = "navn"  # in the query, so that Back leads to the question again
_DESCRIPTION = (
    "Spil dagens runde trekantdomino mod familien, og se, hvem der vinder ugen. Det er gratis, og "
    "du skal hverken oprette en konto eller hente noget."
)


@require_GET_or_POST
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    family = families.by_token(token)
    if family is None:
        return _closed_page(request, Notice.OLD_FAMILY_LINK, status=404)
    own = families.families_of(request.player)
    if family in own:
        # The page stays at this address, so that the next person on the device comes back to it.
        if request.method != "POST":
            return family_page(request, family, own)
        return go_to(request, address_of(family))
    form = NameForm(posted(request), auto_id="join-%s")
    try:
        if request.method == "POST" and (response := _handle_post(request, family, form)):
            return response
    except Refused as refusal:
        return _closed_page(request, str(refusal))
    claims = Claim.objects.filter(place__family=family).select_related("place__player")
    claim = request.player and claims.filter(player=request.player).first()
    if claim and not claim.is_declined:
        return _waiting_page(request, family, claim.place)
    if (typed := request.GET.get(_NAME_PARAMETER)) and (
        place := families.place_named(family, typed)
    ):
        return _are_you_page(request, family, place)
    context = {
        **invitations_context(request.player),
        "description": _DESCRIPTION,
        "family_name": family.name,
        "founder": Face.of(families.founder_of(family)),
        "form": form,
        "was_declined": bool(claim),
    }
    return render(request, "families/join.html", context)


def _handle_post(request: Request, family: Family, form: NameForm) -> HttpResponse | None:
    """Act on what was posted at the link. Return None if the form must be shown again."""
    if "withdraw" in request.POST:
        Claim.objects.filter(player=request.player, place__family=family).delete()
        return go_to(request, family.link)
    if "place" in request.POST:
        _claim_place(request, family, request.POST["place"])
        return go_to(request, family.link)
    if not form.is_valid():
        return None
    if place := families.place_named(family, form.cleaned_data["name"]):
        return go_to(request, family.link, query={_NAME_PARAMETER: place.holder.name})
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


def _claim_place(request: Request, family: Family, name: str) -> None:
    """Ask for a member's place, as a new person if the one who is playing has another name."""
    if not families.place_named(family, name):
        raise Refused(Notice.NO_SUCH_MEMBER)
    limits.NEW_GAMES.charge(request)
    player = request.player
    if player is None or not is_among(player.name, ["", name]):
        player = new_person(request)
    claim = places.ask_for_place(family.token, name, player)
    title = f"Nogen beder om at være {Face.of(claim.place.holder).name} i familien"
    message = Message(title, "Trekantdomino", reverse("pages:front"), f"place-{claim.place_id}")
    for giver in places.givers_of(family, claim.place):
        notify(giver.pk, message)


def _are_you_page(request: Request, family: Family, place: Membership) -> HttpResponse:
    context = {
        "member": Face.of(place.holder),
        "name": place.holder.name,
        "has_givers": bool(places.givers_of(family, place)),
        "is_here": bool(person_here(request, place.player_id)),
        "form": NameForm(auto_id="join-%s"),
    }
    return render(request, "families/are_you.html", context)


def _waiting_page(request: Request, family: Family, place: Membership) -> HttpResponse:
    """Say who must answer. Someone with only the link learns no new name but the founder's."""
    founder = families.founder_of(family)
    giver = "en af de andre i familien" if place.player == founder else Face.of(founder).name
    context = {"member": Face.of(place.holder), "giver": giver}
    return render(request, "families/waiting.html", context)


def _closed_page(request: Request, reason: str, status: int = 200) -> HttpResponse:
    return render(request, "families/closed.html", {"why": reason}, status=status)
