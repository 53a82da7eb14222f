"""The family's page, with its forms."""

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from daily import challenges
from games.forms import GatheringForm
from games.models import Family, Player
from games.people import families, limits, places, players
from games.people.faces import Face
from games.people.visitors import Request, ensure_player
from games.tables import names, store
from games.tables.reservations import set_family_table
from games.views.http import go_to, origin_of, shows_a_form, typed_name, whole_number
from games.words.names import BadName, clean_name
from games.words.notices import Notice, Refused

from . import page
from .page import RefusedForm, address_of

NOTHING_REFUSED = RefusedForm(QueryDict(), {})


class FieldFault(Exception):
    """Its two arguments are the field, and the text for the player."""


@shows_a_form
@never_cache
def home(request: Request) -> HttpResponse:
    own, asked = families.families_of(request.player), whole_number(request.GET, page.CHOSEN)
    family = next((each for each in own if asked in (None, each.pk)), None)
    try:
        if asked and not family:
            raise Refused(Notice.NOT_IN_FAMILY)
        if request.method == "POST":
            return _act(request, family)
        if request.player and family and (member := whole_number(request.GET, page.REMOVING)):
            face = families.faces_in(family)[_removable(family, request.player, member).pk]
            context = {"member": face, "address": address_of(family)}
            return render(request, "families/remove.html", context)
    except FieldFault as fault:
        return show(request, family, own, RefusedForm(request.POST, dict([fault.args])))
    except Refused as refusal:
        return go_to(request, address_of(family), refusal.notice)
    return show(request, family, own)


def show(
    request: Request,
    family: Family | None,
    own: list[Family],
    refused: RefusedForm = NOTHING_REFUSED,
) -> HttpResponse:
    context = page.visitor_context(request.player, family, refused)
    if not (request.player and family):
        return render(request, "families/start.html", context)
    context |= page.family_context(request.player, family, own, origin_of(request), refused)
    context["tables"] = page.tables_with(family, request.player, request.people)
    return render(request, "families/family.html", context)


def _act(request: Request, family: Family | None) -> HttpResponse:
    sent, player = request.POST, request.player
    action = sent.get("action")
    if action == "found":
        return _found(request)
    if player and (former := whole_number(sent, "former")):
        if action == "take_back":
            regained = places.take_back(player, former)
            return go_to(request, address_of(regained), done="Pladsen er din igen.")
        places.accept_news(player, former)
        return go_to(request, address_of(family))
    if not (player and family):
        raise Refused(Notice.NOT_IN_FAMILY)
    match action:
        case "play":
            return _play(request, player, family)
        case "leave":
            families.leave(family, player)
            _part(player, family)
            return go_to(request, address_of(None), done="Du har forladt familien.")
        case "rename":
            families.rename(family, player, _title(request))
            done = "Navnet er gemt."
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
    """The first press leads to a page that shows who is meant, and the second removes them."""
    member = _removable(family, player, member_id)
    if "sure" not in request.POST:
        query = {page.CHOSEN: family.pk, page.REMOVING: member_id}
        return go_to(request, address_of(None), query=query)
    families.remove(family, player, member_id)
    _part(member, family)
    done = (
        f"{families.faces_in(family)[member_id].name} er fjernet, og familien har fået et nyt link."
    )
    return go_to(request, address_of(family), done=done)


def _part(player: Player, family: Family) -> None:
    """An old challenge must not go on showing them to each other."""
    lost = {each.pk for each in families.people_of(family)} - players.ids_in_sight(player)
    challenges.part(player.pk, lost - {player.pk})


@transaction.atomic
def _give_place(by: Player, family: Family, claim_id: int) -> str:
    """The one who asked takes on the name and the portrait. Returns that name."""
    claim = places.claim_for(by, family, claim_id)
    name = claim.place.holder.name
    try:
        names.rename(claim.player, players.free_name(claim.player, name))
    except BadName:
        raise Refused(Notice.CLAIMED_NAME_IN_USE) from None
    store.update(claim.player, portrait=claim.place.holder.portrait)
    places.give(family, by, claim_id)
    return Face.of(claim.player).name


def _title(request: Request) -> str:
    try:
        return clean_name(request.POST.get("family", ""), longest=families.LONGEST_TITLE)
    except BadName as fault:
        raise FieldFault("family", str(fault)) from None


def _own_name(request: Request) -> str:
    """A form here asks for a name only where the person has none."""
    if request.player and request.player.name:
        return request.player.name
    try:
        return players.free_name(request.player, typed_name(request))
    except BadName as fault:
        raise FieldFault("name", str(fault)) from None


def _found(request: Request) -> HttpResponse:
    title, name = _title(request), _own_name(request)
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    with transaction.atomic():
        family = families.found(player, title)
        names.adopt(player, name)
    return go_to(request, address_of(family))


def _play(request: Request, player: Player, family: Family) -> HttpResponse:
    others = [each.pk for each in families.people_of(family) if each != player]
    form = GatheringForm(request.POST, others)
    if not form.is_valid():
        raise FieldFault("with", " ".join(str(texts[0]) for texts in form.errors.values()))
    plan = form.plan_for(_own_name(request))
    limits.NEW_GAMES.charge(request)
    game = set_family_table(player, family, form.guests, plan, request.searches)
    return go_to(request, game.get_absolute_url())
