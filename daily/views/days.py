"""A day's page, its best known line, and the archive."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from daily import archive, attempts, clock, yardsticks
from daily.day_page import Wish, day_context
from games.study.stepper import Stepper
from games.tables import limits, players
from games.tables.refusals import Refused
from games.tables.searching import pays_for_searches
from games.views.http import go_to, origin_of, shows_a_form, whole_number
from games.views.told import notice_in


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
    try:
        player = players.find_or_create_player(request)
        attempt = attempts.start(player, day)
    except Refused as refusal:
        return go_to(request, reverse("daily:day", args=[day]), refusal.notice)
    home = attempt.get_absolute_url()
    response = go_to(request, f"{home}?oevelse" if attempt.practice else home)
    players.remember(request, response, player)
    return response


@require_POST
@never_cache
def drop_practice(request: HttpRequest, day: date) -> HttpResponse:
    if player := players.find_player(request):
        attempts.drop_practice(player, day)
    return go_to(request, reverse("daily:day", args=[day]))


@require_safe
@never_cache
@pays_for_searches
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    wish = Wish(origin_of(request), "oevelse" in request.GET, whole_number(request.GET, "mod"))
    notice = notice_in(request)
    context = {
        "notice": notice and notice.value,
        "is_dated": day is not None,
        "is_guest": not request.user.is_authenticated,
        **day_context(existing_day(day), players.find_player(request), wish),
    }
    return render(request, "daily/day.html", context)


@shows_a_form
@never_cache
@pays_for_searches
def best_line(request: HttpRequest, day: date) -> HttpResponse:
    """Only a POST starts the search, and crawlers send none."""
    if not clock.is_closed(existing_day(day)):
        context = {"day": day, "closing_night": clock.closing_night(day), "is_early": True}
        return render(request, "daily/best_line.html", context)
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
