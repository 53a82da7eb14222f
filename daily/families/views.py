"""These views show a family's page, and answer its forms."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import clock, sharing
from games.forms import posted
from games.models import Claim, Family, Game, Player
from games.people import families, limits, places, players
from games.people.families import family_link
from games.people.middleware import Request, ensure_player
from games.people.players import Face
from games.shortcuts import go_to, origin_of, require_GET_or_POST, whole_number
from games.tables import seats, store
from games.tables.forms import TableForm
from games.tables.invitations import declined_by_table, kept_seats
from games.tables.listing import listed_tables
from games.words.names import is_among
from games.words.notices import Notice, Refused
from games.words.tablemates import said_no

from . import crowning
from .forms import FoundingForm, RenamingForm
from .season import Season

_FAMILY_PARAMETER, _REMOVE_PARAMETER = "familie", "fjern"
_START_DESCRIPTION = (
    "Saml familien om dagens runde trekantdomino: samme brikker til alle, én stilling og en vinder "
    "hver uge. Gratis og uden konto."
)


def address_of(family: Family | None) -> str:
    return reverse("families:home", query={_FAMILY_PARAMETER: family.pk} if family else None)


def invitations_context(player: Player | None, *, declined_too: bool = True) -> dict[str, Any]:
    """Return all that awaits the player's answer, for templates/families/invitations.html."""
    if player is None:
        return {}
    declined = declined_by_table(player) if declined_too else {}
    return {
        "reservations": kept_seats(player),
        "declined_tables": [
            (Game(pk=game).get_absolute_url(), said_no(names)) for game, names in declined.items()
        ],
        "claims": [_claim_context(each) for each in places.claims_for(player)],
        "own_claims": [
            (each.place.family.link, each.place.family.name) for each in places.claims_by(player)
        ],
        "lost_places": [
            (each.pk, each.place.family.name, each.reason, each.place.player_id is not None)
            for each in places.lost_places(player)
        ],
    }


def _claim_context(claim: Claim) -> dict[str, Any]:
    family, member = claim.place.family, Face.of(claim.place.holder)
    where = {"address": address_of(family), "family": family.name}
    return {"id": claim.pk, "member": member, "made_at": claim.made_at, **where}


@require_GET_or_POST
@never_cache
def home(request: Request) -> HttpResponse:
    """Show the family that the query asks for, or else the largest. Each form names its action."""
    own, wanted = families.families_of(request.player), whole_number(request.GET, _FAMILY_PARAMETER)
    family = next((each for each in own if wanted in (None, each.pk)), None)
    request.refusal_url = address_of(family)
    if wanted and not family:
        raise Refused(Notice.NOT_IN_FAMILY)
    if request.method == "POST" and request.POST.get("action") not in ("found", "rename"):
        return _handle_button(request, family)
    if request.player and family and (member := whole_number(request.GET, _REMOVE_PARAMETER)):
        face = families.faces_in(family)[_removable(family, request.player, member).pk]
        context = {"member": face, "address": address_of(family)}
        return render(request, "families/remove.html", context)
    return family_page(request, family, own)


def family_page(request: Request, family: Family | None, own: list[Family]) -> HttpResponse:
    """Act on the form that was sent if it is valid, and otherwise show the page with it."""
    player, action = request.player, request.POST.get("action")

    def sent(name: str) -> QueryDict | None:
        return posted(request) if action == name else None

    founding = FoundingForm(sent("found"), player, auto_id="new-%s")
    if founding.is_valid():
        return _create(request, founding)
    context = {**invitations_context(player), "address": address_of(family), "founding": founding}
    if not (player and family):
        if action == "rename":
            raise Refused(Notice.NOT_IN_FAMILY)
        return render(request, "families/start.html", context | {"description": _START_DESCRIPTION})

    renaming = RenamingForm(sent("rename"), initial={"family": family.name}, auto_id="own-%s")
    if renaming.is_valid():
        families.rename(family, player, renaming.cleaned_data["family"])
        return go_to(request, address_of(family), done="Navnet er gemt.")
    people = families.people_of(family)
    others = [each.pk for each in people if each != player]
    tables = listed_tables(player, request.people, ended_too=False)
    context |= _family_context(player, family, origin_of(request)) | {
        "renaming": renaming,
        "table_form": TableForm(None, request, families.faces_in(family), people),
        "own_families": [(address_of(each), each.name, each == family) for each in own],
        "link": family_link(origin_of(request), family),
        "tables": [each for each in tables if each.people.intersection(others)],
    }
    return render(request, "families/family.html", context)


def _family_context(player: Player, family: Family, origin: str) -> dict[str, Any]:
    season, people = Season(family), families.people_of(family)
    founder, glance = families.founder_of(family), season.glance(player)
    first_day = min([*season.days, *(each.since for each in season.members)])
    return season.context(player) | {
        "family_name": family.name,
        "me": player.pk,
        "glance": glance,
        "crowning": crowning.of_last_week(season, player, origin),
        "counted_since": max(season.first_day, first_day),
        "has_daily": clock.exists(season.today),
        "has_played": any(each.result for each in glance.members if each.face.id == player.pk),
        "rivals": season.head_to_head(player),
        "is_full": len(people) >= families.MOST_MEMBERS,
        "most_members": families.MOST_MEMBERS,
        "founder": families.faces_in(family)[founder.pk],
        "is_founder": founder == player,
        "roster": " ".join(str(each.pk) for each in [family, *people]),
    }


def _create(request: Request, form: FoundingForm) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    with transaction.atomic():
        family = families.create(player, form.cleaned_data["family"])
        players.adopt_name(player, form.cleaned_data["name"])
    return go_to(request, address_of(family))


def _handle_button(request: Request, family: Family | None) -> HttpResponse:
    sent, player = request.POST, request.player
    action = sent.get("action")
    if player and (former := whole_number(sent, "former")):
        if action == "take_back":
            regained = places.take_back(player, former)
            return go_to(request, address_of(regained), done="Pladsen er din igen.")
        places.accept_loss(player, former)
        return go_to(request, address_of(family))
    if not (player and family):
        raise Refused(Notice.NOT_IN_FAMILY)
    match action:
        case "leave":
            families.leave(family, player)
            _renew_challenges(player, family)
            return go_to(request, address_of(None), done="Du har forladt familien.")
        case "renew":
            families.renew_link(family, player)
            done = "Familien har fået et nyt link. Det gamle virker ikke længere."
        case "remove" if member := whole_number(sent, "member"):
            return _remove(request, player, family, member)
        case "give" if claim := whole_number(sent, "claim"):
            done = f"{_give_place(player, family, claim)} er med igen."
        case "keep" if claim := whole_number(sent, "claim"):
            places.decline(family, player, claim)
            done = "Du har sagt nej, og pladsen bliver, hvor den er."
        case _:
            raise Refused(Notice.MALFORMED)
    return go_to(request, address_of(family), done=done)


def _removable(family: Family, by: Player, member_id: int) -> Player:
    if families.founder_of(family) != by:
        raise Refused(Notice.FOUNDER_ONLY)
    for each in families.people_of(family):
        if each.pk == member_id != by.pk:
            return each
    raise Refused(Notice.NO_SUCH_MEMBER)


def _remove(request: Request, player: Player, family: Family, member_id: int) -> HttpResponse:
    """Lead to a page that shows who is meant, and remove them once that is confirmed."""
    member = _removable(family, player, member_id)
    if "sure" not in request.POST:
        query = {_FAMILY_PARAMETER: family.pk, _REMOVE_PARAMETER: member_id}
        return go_to(request, address_of(None), query=query)
    families.remove(family, player, member_id)
    _renew_challenges(member, family)
    name = families.faces_in(family)[member_id].name
    done = f"{name} er fjernet, og familien har fået et nyt link."
    return go_to(request, address_of(family), done=done)


def _renew_challenges(player: Player, family: Family) -> None:
    """Renew the challenge links that would still show a leaver and the family to each other."""
    others = {each.pk for each in families.people_of(family) if each != player}
    sharing.renew_links_between(player.pk, others - players.visible_ids(player))


@transaction.atomic
def _give_place(by: Player, family: Family, claim_id: int) -> str:
    """Give the claimant the place with its name and portrait, and return that name."""
    claim = places.claim_for(by, family, claim_id)
    name = claim.place.holder.name
    if is_among(name, players.names_near(claim.player)):
        raise Refused(Notice.CLAIMED_NAME_IN_USE)
    seats.rename(claim.player, name)
    store.update(claim.player, portrait=claim.place.holder.portrait)
    places.give_place(family, by, claim_id)
    return Face.of(claim.player).name
