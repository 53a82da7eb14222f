"""These views show a family's page, and answer its forms."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import clock, sharing
from games.bots import LEVELS
from games.forms import typed_name
from games.models import Claim, Family, Game, Player
from games.people import families, limits, places, players
from games.people.families import family_link
from games.people.middleware import Request, ensure_player
from games.people.players import Face
from games.shortcuts import go_to, origin_of, require_GET_or_POST, whole_number
from games.tables import seats, store
from games.tables.invitations import declined_by_table, kept_seats, set_family_table
from games.tables.listing import ListedTable, listed_tables
from games.variants import VariantForm, chooser, last_chosen
from games.words.names import BadName, clean_name
from games.words.notices import Notice, Refused
from games.words.tablemates import said_no

from .forms import GUEST, GatheringForm
from .season import Season

CHOSEN, REMOVING = "familie", "fjern"  # in the query
EXTRAS = [
    ("", "Ingen"),
    (GUEST, "En gæst, der får et link"),
    *((name, f"Computer: {level.label}") for name, level in LEVELS.items()),
]


class RefusedForm(NamedTuple):
    """The form that was sent and refused: all that was typed in it, and what was wrong."""

    typed: QueryDict
    errors: Mapping[str, str]

    def entry(self, action: str, field: str, preset: str = "") -> dict[str, str]:
        if self.typed.get("action") != action:
            return {"field": field, "value": preset}
        error = self.errors.get(field, "")
        return {"field": field, "value": self.typed.get(field, ""), "error": error}


def address_of(family: Family | None) -> str:
    return reverse("families:home", query={CHOSEN: family.pk} if family else None)


def invitations_to(player: Player | None, *, refusals_too: bool = True) -> dict[str, Any]:
    """All that waits for the player's answer, for templates/families/invitations.html."""
    if player is None:
        return {}
    declined = declined_by_table(player) if refusals_too else {}
    return {
        "reservations": kept_seats(player),
        "refusals": [
            (Game(pk=game).get_absolute_url(), said_no(names)) for game, names in declined.items()
        ],
        "claims": [_request_of(each) for each in places.claims_for(player)],
        "own_claims": [
            (each.place.family.link, each.place.family.name)
            for each in player.claims.filter(is_declined=False).select_related("place__family")
        ],
        "lost_places": [
            (each.pk, each.place.family.name, each.reason, each.place.player_id is not None)
            for each in places.lost_places(player)
        ],
    }


def _request_of(claim: Claim) -> dict[str, Any]:
    family, member = claim.place.family, Face.of(claim.place.holder)
    where = {"address": address_of(family), "family": family.name}
    return {"id": claim.pk, "member": member, "made_at": claim.made_at, **where}


def visitor_context(
    player: Player | None, family: Family | None, refused: RefusedForm
) -> dict[str, Any]:
    return {
        **invitations_to(player),
        "address": address_of(family),
        "founding": {
            "title": refused.entry("found", "family"),
            "name": refused.entry("found", "name"),
            "has_error": refused.typed.get("action") == "found",
        },
    }


def family_context(
    player: Player, family: Family, own: list[Family], origin: str, refused: RefusedForm
) -> dict[str, Any]:
    season, people, title = Season(family), families.people_of(family), families.title_of(family)
    founder = families.founder_of(family)
    contest = season.contest()
    return {
        "title": title,
        "choices": [(address_of(each), families.title_of(each), each == family) for each in own],
        "contest": contest,
        "today": season.today,
        "weekdays": clock.week_of(season.today),
        "me": player.pk,
        "first": max(season.first, min([*season.days, *(each.since for each in season.members)])),
        "has_daily": clock.exists(season.today),
        "has_played": any(row.face.id == player.pk for row in contest.today),
        "rivals": season.rivals_of(player),
        "gathering": _gathering(player, refused),
        "link": family_link(origin, family),
        "is_full": len(people) >= families.MOST_MEMBERS,
        "most": families.MOST_MEMBERS,
        "founder": families.faces_in(family)[founder.pk],
        "is_founder": founder == player,
        "roster": " ".join(str(each.pk) for each in [family, *people]),
        "renaming": refused.entry("rename", "family", family.name),
    }


def tables_with(family: Family, player: Player, present: list[Player]) -> list[ListedTable]:
    others = {each.pk for each in families.people_of(family) if each != player}
    return [
        each for each in listed_tables(player, present, ended_too=False) if each.people & others
    ]


def _gathering(player: Player, refused: RefusedForm) -> dict[str, Any]:
    typed = refused.typed if refused.typed.get("action") == "play" else QueryDict()
    form = VariantForm(typed)
    return {
        "complaint": refused.errors.get("with", ""),
        "name": refused.entry("play", "name"),
        "ticked": typed.getlist("with"),
        "chooser": chooser(form.variant if form.is_valid() else last_chosen(player)),
        "extras": EXTRAS,
        "extra": typed.get("extra", ""),
        "no_tips": "no_tips" in typed,
    }


NOTHING_REFUSED = RefusedForm(QueryDict(), {})


class FieldFault(Exception):
    """Its two arguments are the field, and the text for the player."""


@require_GET_or_POST
@never_cache
def home(request: Request) -> HttpResponse:
    own, asked = families.families_of(request.player), whole_number(request.GET, CHOSEN)
    family = next((each for each in own if asked in (None, each.pk)), None)
    try:
        if asked and not family:
            raise Refused(Notice.NOT_IN_FAMILY)
        if request.method == "POST":
            return _act(request, family)
        if request.player and family and (member := whole_number(request.GET, REMOVING)):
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
    context = visitor_context(request.player, family, refused)
    if not (request.player and family):
        return render(request, "families/start.html", context)
    context |= family_context(request.player, family, own, origin_of(request), refused)
    context["tables"] = tables_with(family, request.player, request.people)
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
        places.accept_loss(player, former)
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
        query = {CHOSEN: family.pk, REMOVING: member_id}
        return go_to(request, address_of(None), query=query)
    families.remove(family, player, member_id)
    _part(member, family)
    done = (
        f"{families.faces_in(family)[member_id].name} er fjernet, og familien har fået et nyt link."
    )
    return go_to(request, address_of(family), done=done)


def _part(player: Player, family: Family) -> None:
    """An old challenge must not go on showing them to each other."""
    lost = {each.pk for each in families.people_of(family)} - players.visible_ids(player)
    sharing.renew_links_between(player.pk, lost - {player.pk})


@transaction.atomic
def _give_place(by: Player, family: Family, claim_id: int) -> str:
    """The one who asked takes on the name and the portrait. Returns that name."""
    claim = places.claim_for(by, family, claim_id)
    name = claim.place.holder.name
    try:
        seats.rename(claim.player, players.free_name(claim.player, name))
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
        family = families.create(player, title)
        players.adopt_name(player, name)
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
