"""These views show a day, its best known line, a challenge and the archive."""

from datetime import date
from math import ceil
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from daily.families import season
from games.display.board import picture
from games.forms import NameForm
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.players import DAILY_COMPUTER_NAMES, name_beside_ida, visible_places
from games.play.screen import screen_of
from games.shortcuts import go_to, noting_damage, origin_of, require_GET_or_POST, whole_number
from games.study.stepper import Stepper
from games.tables.point_of_view import PointOfView
from games.words.names import is_among

from . import archive, attempts, clock, sharing, streaks
from .attempts import AttemptSummary
from .medals import computer_margins_on, medal_for
from .models import Attempt, Day
from .results import Comparison, result_of

_TODAY_DESCRIPTION = (
    "Én gratis runde trekantdomino om dagen, med de samme brikker til alle. Kan du slå Ida? Se, "
    "hvordan du klarer dig i forhold til de andre."
)
_DAY_DESCRIPTION = (
    "Spil runden fra {} med de samme brikker som alle andre, og se, hvordan det gik dem mod Ida."
)
_CHALLENGE_DESCRIPTION = (
    "Én runde trekantdomino mod Ida med de samme brikker. Det er gratis, og du skal hverken "
    "oprette en konto eller hente noget."
)
_ARCHIVE_DESCRIPTION = (
    "Alle de tidligere runder samlet i én kalender. Se, hvordan det gik, eller spil dem selv."
)
_MONTH_DESCRIPTION = "Dagens runde dag for dag i {}. Se, hvordan det gik, eller spil runderne selv."


def _existing_day(day: date | None) -> date:
    """Return the day, or today for None. Raise Http404 if it has no round."""
    day = day or clock.today()
    if not clock.exists(day):
        raise Http404
    return day


@require_safe
@never_cache
def day_page(request: Request, day: date | None = None) -> HttpResponse:
    description = _DAY_DESCRIPTION.format(date_format(day, "j. F Y")) if day else _TODAY_DESCRIPTION
    context = {
        "description": description,
        "is_dated": day is not None,
        **_day_context(request, _existing_day(day)),
    }
    return render(request, "daily/day.html", context)


def _day_context(request: Request, day: date) -> dict[str, Any]:
    player = request.player
    yesterday, is_today = day - clock.ONE_DAY, day == clock.today()
    own = attempts.on_days(player, [yesterday, day]) if player else []
    on_day = sorted((each for each in own if each.day == day), key=lambda each: each.practice)
    finished = next((each for each in on_day if each.is_finished and not each.practice), None)
    playing = next((each for each in on_day if each.is_playing), None)
    is_closed, places = clock.is_closed(day), list(visible_places(player))
    has_family = any(place.player != player for place in places)
    streak = streaks.streak_of(None if is_closed else player)  # a closed day shows no streak

    context: dict[str, Any] = {
        **_date_context(day),
        "yesterday_is_unfinished": is_today
        and any(each.day == yesterday and each.is_playing and not each.practice for each in own),
        "outcome": AttemptSummary.of(finished) if finished else None,
        "set_aside": [AttemptSummary.of(each) for each in on_day if each.set_aside],
        "is_practising": bool(playing and playing.practice),
        "timing_note": streaks.timing_note(day, playing),
        "ranking": season.day_ranking(places, day) if has_family else [],
        "has_family": has_family,
        "streak": streak,
        "is_named_ida": bool(player and is_among(player.name, DAILY_COMPUTER_NAMES)),
    }
    stored = Day.objects.filter(date=day).first() if is_closed or finished else None
    if is_closed or finished:
        context["comparison"] = Comparison.of(day, finished)
        context |= archive.computers_context(stored)
    if is_closed:
        context |= archive.best_line_context(stored)
    context["is_unlisted"] = not (is_closed and context["comparison"].everyone)
    with noting_damage(context):
        if finished:
            origin, member = origin_of(request), whole_number(request.GET, "mod")
            context |= _result_context(finished, stored, streak, origin)
            context["duel"] = sharing.requested_duel(finished, member, origin)
        if player and playing and ("oevelse" in request.GET or not finished):
            context["screen"] = screen_of(PointOfView(playing.seat.game, player))
    return context


def _date_context(day: date) -> dict[str, Any]:
    yesterday, today = day - clock.ONE_DAY, clock.today()
    seconds = int((clock.ends(today) - timezone.now()).total_seconds())
    hours, minutes = divmod(ceil(seconds / 60), 60)
    return {
        "day": day,
        "number": clock.number(day),
        "is_today": day == today,
        "is_closed": clock.is_closed(day),
        "earlier": yesterday if clock.exists(yesterday) else None,
        "later": day + clock.ONE_DAY if day < today else None,
        "countdown": {"seconds": seconds, "hours": hours, "minutes": minutes},
    }


def _result_context(
    attempt: Attempt, stored: Day | None, streak: streaks.Streak, origin: str
) -> dict[str, Any]:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    return {
        "result": result_of(attempt, stored, streak, origin),
        "form": NameForm(auto_id="share-%s"),
        "final_table": SafeString(picture(view)),
    }


@require_POST
@never_cache
def start(request: Request, day: date | None = None) -> HttpResponse:
    """Deal a day's round. With no date it is today's, and never begins a practice round."""
    may_practise, day = day is not None, _existing_day(day)
    request.refusal_url = home = reverse("daily:day", args=[day])
    first = None if may_practise else attempts.first_attempt(request.player, day)
    if first and first.is_finished:  # It was played on another device since the page was drawn.
        return go_to(request, home)
    limits.NEW_GAMES.charge(request)
    attempt = attempts.start(ensure_player(request), day, request.searches)
    return go_to(request, f"{home}?oevelse" if attempt.practice else home)


@require_POST
@never_cache
def drop_practice(request: Request, day: date) -> HttpResponse:
    if player := request.player:
        attempts.drop_practice(player, day)
    return go_to(request, reverse("daily:day", args=[day]))


@require_safe
@never_cache
def best_line(request: Request, day: date) -> HttpResponse:
    """Show a closed day's best known line, but only once the address asks for a step of it."""
    context: dict[str, object] = {"day": day}
    stored = Day.objects.filter(date=_existing_day(day)).exclude(best_moves="").first()
    if not clock.is_closed(day):
        context["closing_night"] = clock.closing_night(day)
    elif stored is None:
        context["is_pending"] = True
    elif "traek" in request.GET:
        line = stored.replayed(stored.best_moves)
        context["stepper"] = Stepper(line, request.GET["traek"], archive.BEST_LINE_VIEWER)
    return render(request, "daily/best_line.html", context)


@require_GET_or_POST
@never_cache
def challenge(request: Request, token: str) -> HttpResponse:
    found = sharing.find_challenge(token)
    if found is None:
        return render(request, "daily/withdrawn.html", status=404)
    if request.method != "POST":
        own = attempts.first_attempt(request.player, found.day)
        context = _challenge_context(found, own, origin_of(request))
        return render(request, "daily/challenge.html", context)
    if "withdraw" in request.POST and request.player == found.player:
        sharing.withdraw_links(found.player)
        done = "De links, du har sendt, virker ikke længere."
        return go_to(request, found.get_absolute_url(), done=done)
    request.refusal_url = request.path
    limits.NEW_GAMES.charge(request)
    attempt = sharing.accept_challenge(found, ensure_player(request), request.searches)
    return go_to(request, attempt.get_absolute_url())


def _challenge_context(found: Attempt, own: Attempt | None, origin: str) -> dict[str, Any]:
    medal = medal_for(found, computer_margins_on(found.day))
    is_own = own is not None and own.player_id == found.player_id
    playing = own if own and own.is_playing else None
    context: dict[str, Any] = {
        "description": _CHALLENGE_DESCRIPTION,
        "headline": sharing.headline(found),
        "names": [name_beside_ida(found.player)],
        "question": sharing.CHALLENGE_QUESTION,
        "medal": medal,
        "preview_picture": f"img/challenge-{medal.code if medal else 'plain'}.png",
        "day": found.day,
        "number": clock.number(found.day),
        "can_count": streaks.can_count(found.day, playing),
        "timing_note": streaks.timing_note(found.day, playing),
        "is_own": is_own,
        "is_playing": playing is not None,
    }
    if own and own.is_finished and not is_own:
        with noting_damage(context):
            context["duel"] = sharing.duel(own, found, found.player, origin)
    return context


@require_safe
@never_cache
def archive_page(request: Request, month: date | None = None) -> HttpResponse:
    if month and not archive.has_days(month):
        raise Http404
    shown = month or clock.today().replace(day=1)
    earlier, later = archive.adjacent_months(shown)
    name, days = date_format(shown, "F Y"), archive.calendar_days(shown, request.player)
    context = {
        "description": _MONTH_DESCRIPTION.format(name) if month else _ARCHIVE_DESCRIPTION,
        "month": shown,
        "month_name": name,
        "is_dated": month is not None,
        "today": clock.today(),
        "days": days,
        "has_own": any(each.outcome or each.is_missed for each in days),
        "traits": archive.TRAITS,
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)
