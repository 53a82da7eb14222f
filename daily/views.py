from datetime import date

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.study.stepper import Stepper
from games.tables import limits, players
from games.tables.searching import pays_for_searches
from games.views.responses import go_to

from . import archive, attempts, clock, yardsticks
from .day_page import day_context


def existing_day(day: date | None) -> date:
    """None means today."""
    day = day or clock.today()
    if not clock.exists(day):
        raise Http404
    return day


@require_POST
@never_cache
def start(request: HttpRequest, day: date | None = None) -> HttpResponse:
    day = existing_day(day)
    limits.NEW_GAMES.charge(request)
    player = players.find_or_create_player(request)
    response = go_to(request, attempts.start(player, day).get_absolute_url())
    players.remember(request, response, player)
    return response


@require_safe
@never_cache
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    shown = existing_day(day)
    link = request.build_absolute_uri(settings.BASE_URL + reverse("daily:day", args=[shown]))
    context = day_context(shown, players.find_player(request), link)
    return render(request, "daily/day.html", {**context, "is_dated": day is not None})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@pays_for_searches
def best_line(request: HttpRequest, day: date) -> HttpResponse:
    """Only a POST starts the search, and crawlers send none."""
    if not clock.is_closed(existing_day(day)):
        raise Http404
    if request.method == "POST":
        if not yardsticks.stored_best_line(day):
            yardsticks.find_best_line(day)
        return go_to(request, f"{request.path}?traek=1#game")
    line = yardsticks.stored_best_line(day) if "traek" in request.GET else None
    stepper = line and Stepper(line, request.GET["traek"], yardsticks.ONLOOKER)
    return render(request, "daily/best_line.html", {"day": day, "stepper": stepper})


@require_safe
@never_cache
def archive_page(request: HttpRequest, month: date | None = None) -> HttpResponse:
    if month and not archive.has_days(month):
        raise Http404
    shown = month or clock.today().replace(day=1)
    earlier, later = archive.neighbours(shown)
    context = {
        "month": shown,
        "is_dated": month is not None,
        "today": clock.today(),
        "weeks": archive.weeks(shown, players.find_player(request)),
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)
