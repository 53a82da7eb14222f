"""Setting a table, with other people, and the list of one's tables."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms import TableForm
from games.pad.listing import listed_pads
from games.people import limits
from games.people.faces import faces_of
from games.people.visitors import Request, ensure_player
from games.screen.table_form import draft_of
from games.tables import setup
from games.tables.listing import listed_tables
from games.tables.options import last_chosen
from games.words.notices import Refused

from .http import go_to, shows_a_form, typed_name


@shows_a_form
@never_cache
def set_up(request: Request) -> HttpResponse:
    player = request.player
    housemates = [each for each in request.people if each != player]
    blank = draft_of({}, {}, last_chosen(player))
    drafts = {"by_link": blank, "here": blank}
    if request.method == "POST":
        form = TableForm(request.POST, typed_name(request), housemates)
        try:
            if form.is_valid():
                return _set_table(request, form.plan)
        except Refused as refusal:
            form.add_error(None, refusal.notice.value)
        errors = {field: str(texts[0]) for field, texts in form.errors.items()}
        other = [text for field, text in errors.items() if not field.startswith("name")]
        which = "here" if form.cleaned_data["here"] else "by_link"
        drafts[which] = draft_of(request.POST, errors, form.variant, " ".join(dict.fromkeys(other)))
    named, ticked = faces_of(request.people), request.POST.getlist("with")
    faces = [(named[each.pk], str(each.pk) in ticked) for each in housemates]
    return render(request, "tables/together.html", {**drafts, "housemates": faces})


def _set_table(request: Request, plan: setup.Plan) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    return go_to(request, setup.set_table(player, plan, request.searches).get_absolute_url())


@require_safe
@never_cache
def own_tables(request: Request) -> HttpResponse:
    tables = listed_tables(request.player, request.people)
    context = {"tables": tables, "most": setup.MOST_TABLES, "pads": listed_pads(request.player)}
    return render(request, "tables/list.html", context)
