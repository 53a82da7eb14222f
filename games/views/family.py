"""Setting a family table, and the list of one's tables."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots import LEVELS
from games.forms import NOBODY, PERSON, PLACES, TableForm
from games.models.variant import Variant
from games.screen.setup import Chooser, chooser
from games.tables import hosting, limits, players
from games.tables.listing import listed_tables
from games.tables.options import last_chosen
from games.tables.refusals import Refused
from games.tables.searching import pays_for_searches

from .http import go_to, shows_a_form
from .told import notice_in


class Entry(NamedTuple):
    """A name's field, as typed."""

    field: str
    value: str
    error: str


class Chair(NamedTuple):
    number: int
    kind: str
    options: list[tuple[str, str]]
    entry: Entry


class Draft(NamedTuple):
    """One of the page's two forms, with all that was typed in it."""

    own: Entry
    chairs: list[Chair]
    no_tips: bool
    open_hands: bool
    chooser: Chooser
    complaint: str

    @property
    def is_unfolded(self) -> bool:
        second, *more = self.chairs
        changed = second.kind != PERSON or any(each.kind or each.entry.value for each in more)
        return changed or self.no_tips or self.open_hands


def _draft(
    typed: Mapping[str, object], errors: Mapping[str, str], variant: Variant, complaint: str = ""
) -> Draft:
    def entry(field: str) -> Entry:
        return Entry(field, str(typed.get(field, "")), errors.get(field, ""))

    kinds = [(PERSON, "En person"), *((k, f"Computer: {v.label}") for k, v in LEVELS.items())]
    chairs = [
        Chair(
            place,
            str(typed.get(f"seat{place}", PERSON if place == PLACES[0] else NOBODY)),
            [(NOBODY, "Ingen")] * (place != PLACES[0]) + kinds,
            entry(f"name{place}"),
        )
        for place in PLACES
    ]
    ticks = "no_tips" in typed, "open_hands" in typed
    return Draft(entry("name"), chairs, *ticks, chooser(variant), complaint)


@shows_a_form
@never_cache
@pays_for_searches
def set_up(request: HttpRequest) -> HttpResponse:
    player = players.find_player(request)
    blank = _draft({"name": player.name if player else ""}, {}, last_chosen(player))
    drafts = {"by_link": blank, "here": blank}
    if request.method == "POST":
        form = TableForm(request.POST)
        try:
            if form.is_valid():
                return _set_table(request, form.plan)
        except Refused as refusal:
            form.add_error(None, refusal.notice.value)
        errors = {field: str(texts[0]) for field, texts in form.errors.items()}
        other = [text for field, text in errors.items() if not field.startswith("name")]
        which = "here" if form.cleaned_data["here"] else "by_link"
        drafts[which] = _draft(request.POST, errors, form.variant, " ".join(dict.fromkeys(other)))
    return render(request, "games/together.html", {**drafts, "key": secrets.token_hex(8)})


def _set_table(request: HttpRequest, plan: hosting.Plan) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = players.find_or_create_player(request)
    response = go_to(request, hosting.set_table(player, plan).get_absolute_url())
    players.remember(request, response, player)
    return response


@require_safe
@never_cache
def own_tables(request: HttpRequest) -> HttpResponse:
    notice = notice_in(request)
    tables = listed_tables(players.find_player(request))
    context = {"tables": tables, "notice": notice and notice.value, "most": hosting.MOST_TABLES}
    return render(request, "games/tables.html", context)
