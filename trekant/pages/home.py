"""The front page is a stranger's first game, and the home of someone who has been here before."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from daily import clock, streaks
from daily.families import greetings
from daily.families.season import Season
from daily.families.views import invitations_context
from daily.results import todays_round
from games.models import Claim, Departure, Game, Membership, Player, Seat
from games.models.prepared import prepared_rows
from games.people import families
from games.people.middleware import Request
from games.play.screen import screen_of
from games.play.selection import ScreenOptions
from games.shortcuts import noting_damage, origin_of, waiting_notice
from games.tables import solo
from games.tables.forms import new_match_form
from games.tables.listing import listed_tables
from games.tables.point_of_view import PointOfView
from games.words import ida

from . import crawlers
from .diagrams import DIAGRAMS
from .facts import FACTS

_DESCRIPTION = (
    "Spil trekantdomino gratis på dansk mod computeren eller med familien. Ingen reklamer, intet "
    "login og intet at hente. Prøv også dagens runde."
)
_FAMILIES_SHOWN, _TABLES_SHOWN = 2, 3


@require_safe
@never_cache
def front(request: Request) -> HttpResponse:
    player = request.player
    match = solo.current_match(player) if player else None
    context: dict[str, Any] = {"description": _DESCRIPTION}
    if player and _is_returning(player, match):
        return render(request, "pages/home.html", context | _home(request, player, match))

    context |= {"rules": FACTS, "diagrams": DIAGRAMS}
    if player and match:
        with noting_damage(context):
            options = ScreenOptions(notice=waiting_notice(request), takes_focus=False)
            context["screen"] = screen_of(PointOfView(match, player), options)
    if "screen" not in context:
        context["form"] = new_match_form(player or Player(), giving_up=match)
    if player is None:  # A crawler has no player.
        context["structured"] = crawlers.json_ld(crawlers.game_data(origin_of(request)))
    return render(request, "pages/front.html", context)


def _is_returning(player: Player, match: Game | None) -> bool:
    """Tell whether the player has more here than a first match that they began today."""
    is_new = match and clock.day_of(match.started_at) == clock.today()
    return bool(player.name or _with_more_than(player.pk, match.pk if match and is_new else 0))


@prepared_rows
def _with_more_than(player: int, game_id: int) -> QuerySet[Player, Any]:
    games = (each.objects.filter(player=player).exclude(game=game_id) for each in (Seat, Departure))
    kin = (each.objects.filter(player=player) for each in (Membership, Claim))
    has_any = reduce(or_, map(Exists, [*games, *kin]))
    return Player.objects.filter(has_any, pk=player).values_list("pk")


def _home(request: Request, player: Player, match: Game | None) -> dict[str, Any]:
    tables = listed_tables(player, request.people, ended_too=False)
    own_families = families.families_of(player)[:_FAMILIES_SHOWN]
    today = todays_round(player)
    has_played = bool(today and today.attempt and today.attempt.is_finished)
    streak = today.streak if today else streaks.streak_of(None)
    context: dict[str, Any] = {
        "greeting": ida.greeting(timezone.localtime().hour),
        "welcome": streaks.welcome_back(player, streak)
        or ida.welcome(solo.wins_against_ida(player), has_played_today=has_played),
        "greeted": greetings.recent(player, streak) if own_families else [],
        "today": today,
        "families": [Season(each).glance(player) for each in own_families],
        "tables": tables[:_TABLES_SHOWN],
        "more_tables": len(tables) > _TABLES_SHOWN,
        "awaits_you": any(each.awaits_you for each in tables),
        # Each listed table says itself who declined it.
        **invitations_context(player, declined_too=False),
    }
    if match:
        with noting_damage(context):
            context["match"] = solo.match_card(PointOfView(match, player))
    if "match" not in context:
        context["form"] = new_match_form(player, giving_up=match)
        latest = solo.latest_match(player)
        if latest and latest.ended_at and not latest.is_closed:
            is_todays = clock.day_of(latest.ended_at) == clock.today()
            context["latest"] = latest.get_absolute_url() if is_todays else ""
    return context
