"""A day's page, its best known line, and the archive."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from daily import archive, attempts, best_lines, clock
from daily.day_page import Wish, day_context
from games.people import limits
from games.people.visitors import Request, ensure_player
from games.study.stepper import Stepper
from games.views.http import go_to, origin_of, shows_a_form, whole_number
from games.words.notices import Refused


def existing_day(day: date | None) -> date:
    """None means today."""
    day = day or clock.today()
    if not clock.exists(day):
        raise Http404
    return day


@require_POST
@never_cache
def start(request: Request, day: date | None = None) -> HttpResponse:
    day = existing_day(day)
    limits.NEW_GAMES.charge(request)
    try:
        player = ensure_player(request)
        attempt = attempts.start(player, day, request.searches)
    except Refused as refusal:
        return go_to(request, reverse("daily:day", args=[day]), refusal.notice)
    home = attempt.get_absolute_url()
    return go_to(request, f"{home}?oevelse" if attempt.practice else home)


@require_POST
@never_cache
def drop_practice(request: Request, day: date) -> HttpResponse:
    if player := request.player:
        attempts.drop_practice(player, day)
    return go_to(request, reverse("daily:day", args=[day]))


@require_safe
@never_cache
def day_page(request: Request, day: date | None = None) -> HttpResponse:
    wish = Wish(origin_of(request), "oevelse" in request.GET, whole_number(request.GET, "mod"))
    context = {
        "is_dated": day is not None,
        "is_guest": not request.user.is_authenticated,
        **day_context(existing_day(day), request.player, wish),
    }
    return render(request, "daily/day.html", context)


@shows_a_form
@never_cache
def best_line(request: Request, day: date) -> HttpResponse:
    """Only a POST starts the search, and crawlers send none."""
    if not clock.is_closed(existing_day(day)):
        context = {"day": day, "closing_night": clock.closing_night(day), "is_early": True}
        return render(request, "daily/best_line.html", context)
    if request.method == "POST":
        if not best_lines.stored_best_line(day):
            best_lines.find_best_line(day, request.searches)
        return go_to(request, f"{request.path}?traek=1#game")
    line = best_lines.stored_best_line(day) if "traek" in request.GET else None
    stepper = line and Stepper(line, request.GET["traek"], best_lines.ONLOOKER)
    return render(request, "daily/best_line.html", {"day": day, "stepper": stepper})


@require_safe
@never_cache
def archive_page(request: Request, month: date | None = None) -> HttpResponse:
    if month and not archive.has_days(month):
        raise Http404
    shown = month or clock.today().replace(day=1)
    earlier, later = archive.neighbours(shown)
    context = {
        "month": shown,
        "is_dated": month is not None,
        "today": clock.today(),
        "weeks": archive.weeks(shown, request.player),
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)
