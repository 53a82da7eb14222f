"""A day's page, its best known line, and the archive."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from daily import archive, attempts, clock
from daily.day_page import Wish, day_context
from daily.models import Day
from daily.recap import ONLOOKER
from games.people import limits
from games.people.visitors import Request, ensure_player
from games.study.stepper import Stepper
from games.views.http import go_to, origin_of, whole_number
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
        "is_guest": not (request.player and request.player.user_id),
        **day_context(existing_day(day), request.player, wish),
    }
    return render(request, "daily/day.html", context)


@require_safe
@never_cache
def best_line(request: Request, day: date) -> HttpResponse:
    """A step in the address says that the visitor wants the tiles shown."""
    context: dict[str, object] = {"day": day}
    stored = Day.objects.filter(date=existing_day(day)).exclude(best_moves="").first()
    if not clock.is_closed(day):
        context["closing_night"] = clock.closing_night(day)
    elif stored is None:
        context["is_pending"] = True
    elif "traek" in request.GET:
        line = stored.replayed(stored.best_moves)
        context["stepper"] = Stepper(line, request.GET["traek"], ONLOOKER)
    return render(request, "daily/best_line.html", context)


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
        "squares": (squares := archive.squares(shown, request.player)),
        "has_own": any(each.outcome or each.is_missed for each in squares),
        "traits": archive.TRAITS,
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)
