import logging
from datetime import date
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, players
from games.display.board import picture
from games.models import DamagedGame, Game, Player
from games.notices import Notice
from games.views.responses import go_to
from games.views.screen import Screen
from games.views.stepper import Stepper

from . import archive, attempts, clock, sharing, yardsticks
from .comparison import Comparison
from .streaks import streaks

logger = logging.getLogger(__name__)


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
    response = go_to(request, attempts.start(player, day).day_url)
    players.remember(request, response, player)
    return response


@require_safe
@never_cache
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    day = existing_day(day)
    player = players.find_player(request)
    yesterday = day - clock.ONE_DAY
    games = player.games.filter(day__in=[yesterday, day]).order_by("-started_at") if player else []
    playing = {g.day: g for g in games if g.status == Game.Status.PLAYING}
    first = next((g for g in games if g.day == day and g.kind == Game.Kind.DAILY), None)
    result = first if first and first.status == Game.Status.FINISHED else None

    seconds_left = int((clock.ends(clock.today()) - timezone.now()).total_seconds())
    hours, minutes = divmod(-(-seconds_left // 60), 60)
    context: dict[str, Any] = {
        "day": day,
        "number": clock.number(day),
        "is_today": day == clock.today(),
        "is_closed": clock.is_closed(day),
        "earlier": yesterday if clock.exists(yesterday) else None,
        "later": day + clock.ONE_DAY if day < clock.today() else None,
        "unfinished_yesterday": playing.get(yesterday),
        "result": result,
        "comparison": Comparison.of(day, result),
        "streak": streaks(player).current,
        "countdown": {"seconds": seconds_left, "hours": hours, "minutes": minutes},
    }
    try:
        if result:
            context |= _result_context(request, day, result)
        if game := playing.get(day):
            context["screen"] = Screen(game, game.current_round().view(game.seat))
    except DamagedGame:
        logger.exception("Cannot open a round of %s", day)
        context["notice"] = Notice.DAMAGED
    return render(request, "daily/day.html", context)


def _result_context(request: HttpRequest, day: date, game: Game) -> dict[str, Any]:
    view = game.current_round().view(game.seat)
    link = request.build_absolute_uri(settings.BASE_URL + game.day_url)
    return {
        "scores": view.scores,
        "ekspert": yardsticks.ekspert_result(day),
        "final_table": SafeString(picture(view)),
        "share_text": sharing.share_text(game, view, link),
        "legend": sharing.LEGEND,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def best_line(request: HttpRequest, day: date) -> HttpResponse:
    """Only a POST starts the search, and crawlers send none."""
    if not clock.is_closed(existing_day(day)):
        raise Http404
    if request.method == "POST":
        if not yardsticks.stored_best_line(day):
            limits.SEARCHES.charge(request, limits.WHOLE_ROUND)
            yardsticks.find_best_line(day)
        return go_to(request, f"{request.path}?traek=1#game")
    line = yardsticks.stored_best_line(day) if "traek" in request.GET else None
    stepper = line and Stepper(line, request.GET["traek"], names=yardsticks.NAMES)
    return render(request, "daily/best_line.html", {"day": day, "stepper": stepper})


@require_safe
@never_cache
def archive_page(request: HttpRequest, month: date | None = None) -> HttpResponse:
    if month and not archive.has_days(month):
        raise Http404
    month = month or clock.today().replace(day=1)
    earlier, later = archive.neighbours(month)
    context = {
        "month": month,
        "today": clock.today(),
        "weeks": archive.weeks(month, players.find_player(request)),
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)


def teaser(player: Player | None) -> dict[str, Any] | None:
    """What the front page says of today's round."""
    today = clock.today()
    if not clock.exists(today):
        return None
    attempt = player and player.games.filter(day=today, kind=Game.Kind.DAILY).first()
    return {"number": clock.number(today), "attempt": attempt}
