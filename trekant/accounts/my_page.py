"""Min side shows a person's shelf, and lets them change their name, portrait and settings."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily.reminders import ReminderForm
from games.models import Player
from games.models.people import SWITCHES
from games.people.middleware import Request, ensure_player
from games.shortcuts import go_to, next_address, require_GET_or_POST
from games.tables import seats, store
from games.tables.actions import Switch, parse_action
from games.tables.listing import listed_tables
from games.words.notices import Notice, Refused
from stats.shelf import shelf_of

from .forms import ProfileForm
from .views import account_context

_UNFOLDED = ("sound", "big_tiles", "slow_tempo")  # as in templates/play/switches.html#comfort


@require_GET_or_POST
@never_cache
def mine(request: Request) -> HttpResponse:
    player = request.player
    form, request.refusal_url = ProfileForm(request), request.path
    if form.is_valid():
        player = ensure_player(request)
        seats.rename(player, form.cleaned_data["name"])
        store.update(player, portrait=form.cleaned_data["portrait"] or player.portrait)
        return go_to(request, next_address(request) or request.path, done="Det er gemt.")
    tables = listed_tables(player, request.people, ended_too=False)
    context = {
        "form": form,
        "next": next_address(request),
        "awaiting": sum(each.awaits_you for each in tables),
        **shelf_of(player),
        **account_context(request),
    }
    return render(request, "accounts/mine.html", context)


@require_GET_or_POST
@never_cache
def settings(request: Request) -> HttpResponse:
    request.refusal_url = request.path
    if request.method == "POST":
        action = parse_action(request.POST.get("action", ""))
        if not isinstance(action, Switch):
            raise Refused(Notice.MALFORMED)
        action.apply_to(ensure_player(request))
        query = {} if action.field in _UNFOLDED else {"vis": "alle"}
        return go_to(request, reverse("accounts:settings", query=query, fragment=action.field))
    context = {
        "on": {each: getattr(request.player or Player(), each) for each in SWITCHES},
        "reminder": ReminderForm.of(request.player),
        "shows_all": request.GET.get("vis") == "alle",
    }
    return render(request, "accounts/settings.html", context)
