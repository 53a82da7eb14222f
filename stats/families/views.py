"""The family's page, with its forms, and the link that leads into a family."""

from collections.abc import Iterable

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import challenges
from games.forms import GatheringForm
from games.models import Family, Player
from games.people import families, limits
from games.people.faces import Face
from games.people.visitors import Request, ensure_player
from games.tables import names
from games.tables.reservations import set_family_table
from games.views.http import go_to, origin_of, shows_a_form, typed_name, whole_number
from games.words.names import BadName, clean_name
from games.words.notices import Notice, Refused

from . import page
from .page import Acquaintances, RefusedForm, address_of


class FieldFault(Exception):
    """Its two arguments are the field, and the text for the player."""


@shows_a_form
@never_cache
def home(request: Request) -> HttpResponse:
    player, query, own = request.player, request.GET, families.families_of(request.player)
    asked = whole_number(query, page.CHOSEN)
    family = next((each for each in own if asked in (None, each.pk)), None)
    table, challenge = whole_number(query, page.TABLE), query.get(page.CHALLENGE, "")
    met, refused = (
        page.acquaintances(player, family, table, challenge),
        RefusedForm(QueryDict(), {}),
    )
    try:
        if asked and not family:
            raise Refused(Notice.NOT_IN_FAMILY)
        if request.method == "POST":
            return _act(request, family, met)
    except FieldFault as fault:
        refused = RefusedForm(request.POST, dict([fault.args]))
    except Refused as refusal:
        return go_to(request, address_of(family), refusal.notice)

    kept = query.dict() | ({page.CHOSEN: family.pk} if family else {})
    context = page.visitor_context(player, met, refused)
    context["address"] = reverse("families:home", query=kept)  # so a form acts on this family
    if not (player and family):
        return render(request, "families/start.html", context)
    context |= page.family_context(player, family, own, origin_of(request), refused)
    return render(request, "families/family.html", context)


def _act(request: Request, family: Family | None, met: Acquaintances) -> HttpResponse:
    action, player = request.POST.get("action"), request.player
    if action == "found":
        return _found(request, met)
    if not (player and family):
        raise Refused(Notice.NOT_IN_FAMILY)
    match action:
        case "play":
            return _play(request, player, family)
        case "leave":
            families.leave(family, player)
            _part(player.pk, family)
            return go_to(request, address_of(None), done="Du har forladt familien.")
        case "rename":
            families.rename(family, player, _title(request))
            done = "Navnet er gemt."
        case "renew":
            families.renew_link(family, player)
            done = "Familien har fået et nyt link. Det gamle virker ikke længere."
        case "remove" if member := whole_number(request.POST, "member"):
            if not families.remove(family, player, member):
                return go_to(request, address_of(family), "Personen er ikke med i familien.")
            _part(member, family)
            done = "Personen er fjernet, og familien har fået et nyt link."
        case "welcome" if met:
            families.welcome(family, player, met)
            done = "De kan nu se invitationen på deres forside."
        case _:
            raise Refused(Notice.MALFORMED)
    return go_to(request, address_of(family), done=done)


def _part(player_id: int, family: Family) -> None:
    """An old challenge must not go on showing them to each other."""
    if player := Player.objects.filter(pk=player_id).first():
        lost = {each.pk for each in families.people_of(family)} - families.in_sight(player).keys()
        challenges.part(player_id, lost - {player_id})


def _title(request: Request) -> str:
    try:
        return clean_name(request.POST.get("family", ""), longest=families.LONGEST_TITLE)
    except BadName as fault:
        raise FieldFault("family", str(fault)) from None


def _own_name(request: Request, taken: Iterable[str] = ()) -> str:
    try:
        return clean_name(typed_name(request), taken)
    except BadName as fault:
        raise FieldFault("name", str(fault)) from None


def _found(request: Request, met: Acquaintances) -> HttpResponse:
    title, name = _title(request), _own_name(request)
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    with transaction.atomic():
        family = families.found(player, title)
        names.adopt(player, name)
        if met:
            families.welcome(family, player, met)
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


@shows_a_form
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    family = families.find(token)
    if family is None:
        return render(request, "families/closed.html", {"why": Notice.OLD_FAMILY_LINK}, status=404)
    people, entry = families.people_of(family), {"field": "name", "value": typed_name(request)}
    if request.player in people:
        return go_to(request, address_of(family))
    if request.player and "decline" in request.POST:
        families.decline(family, request.player)
        return go_to(request, reverse("pages:front"))
    try:
        families.require_room(family)
        if request.method == "POST":
            _join(request, family, entry["value"])
            return go_to(request, address_of(family), done="Velkommen! Nu er du med.")
    except BadName as fault:
        entry["error"] = str(fault)
    except Refused as refusal:
        return render(request, "families/closed.html", {"why": refusal.notice})
    context = {"title": family.name or "familien", "founder": Face.of(people[0]), "entry": entry}
    return render(request, "families/join.html", context)


def _join(request: Request, family: Family, typed: str) -> None:
    """One whose name is taken there gets a new one, since a person has only one."""
    name = families.free_name(family, typed)  # before a guest is made for nothing
    player = ensure_player(request, [each.portrait for each in families.people_of(family)])
    with transaction.atomic():
        names.rename(player, name)
        families.join(family.token, player)
