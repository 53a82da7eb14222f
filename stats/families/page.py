"""All that /familien/ shows one visitor."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict
from django.urls import reverse

from daily import challenges, clock
from games.bots import LEVELS
from games.forms import GUEST, VariantForm
from games.models import Family, Player
from games.people import families
from games.people.faces import Face
from games.screen.company import Sharable
from games.screen.setup import chooser
from games.tables.listing import listed_tables
from games.tables.options import last_chosen
from games.tables.reservations import summonses
from games.tables.sitting import find_sitting
from games.words.terms import listed

from .season import Season

CHOSEN, TABLE, CHALLENGE = "familie", "bord", "udfordring"  # in the query
EXTRAS = [
    ("", "Ingen"),
    (GUEST, "En gæst, der får et link"),
    *((name, f"Computer: {level.label}") for name, level in LEVELS.items()),
]


Acquaintances = dict[int, str]  # people whom the visitor has just played with: names by id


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


def link_to(family: Family) -> str:
    return reverse("families:join", args=[family.token])


def acquaintances(
    player: Player | None, family: Family | None, table: int | None, token: str
) -> Acquaintances:
    """Those at the player's own table, or the one whose challenge they have. Not members."""
    if sitting := find_sitting(player, table) if table else None:
        met = {seat.player_id: seat.label for seat in sitting.game.people if seat.player_id}
    elif challenge := challenges.find(token):
        met = {challenge.player_id: Face.of(challenge.player).name}
    else:
        return {}
    inside = {each.pk for each in families.people_of(family)} if family else set()
    inside |= {player.pk} if player else set()
    return {person: name for person, name in met.items() if person not in inside}


def invitations_to(player: Player | None) -> dict[str, Any]:
    """To tables and to families, for templates/families/invitations.html."""
    welcomes = [(link_to(each), families.title_of(each)) for each in families.welcoming(player)]
    return {"reservations": summonses(player), "welcomes": welcomes}


def visitor_context(
    player: Player | None, met: Acquaintances, refused: RefusedForm
) -> dict[str, Any]:
    return {
        **invitations_to(player),
        "tablemates": listed([*met.values()]) if met else "",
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
    contest, others = season.contest(), {each.pk for each in people if each != player}
    return {
        "title": title,
        "choices": [(address_of(each), families.title_of(each), each == family) for each in own],
        "contest": contest,
        "today": season.today,
        "weekdays": clock.week_of(season.today),
        "me": player.pk,
        "first": max(season.first, min(season.sight.values())),
        "has_daily": clock.exists(season.today),
        "has_played": any(row.face.id == player.pk for row in contest.today),
        "rivals": season.rivals_of(player),
        "tables": [each for each in listed_tables(player, ended_too=False) if each.people & others],
        "gathering": _gathering(player, refused),
        "link": Sharable(origin + link_to(family), "Vil du være med i familiens trekantdomino?"),
        "is_full": len(people) >= families.MOST_MEMBERS,
        "most": families.MOST_MEMBERS,
        "founder": Face.of(people[0]),
        "is_founder": people[0] == player,
        "renaming": refused.entry("rename", "family", family.name),
    }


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
