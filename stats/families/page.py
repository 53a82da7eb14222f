"""All that /familien/ shows one visitor."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict
from django.urls import reverse

from daily import clock
from games.bots import LEVELS
from games.forms import GUEST, VariantForm
from games.models import Claim, Family, Game, Player
from games.people import families, places
from games.people.faces import Face
from games.screen.company import family_link
from games.screen.setup import chooser
from games.tables.listing import Listed, listed_tables
from games.tables.options import last_chosen
from games.tables.reservations import refusals, summonses
from games.words.company import said_no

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
    declined = refusals(player) if refusals_too else {}
    return {
        "reservations": summonses(player),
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
            for each in places.news_for(player)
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


def tables_with(family: Family, player: Player, present: list[Player]) -> list[Listed]:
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
