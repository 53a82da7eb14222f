"""These views show a day, its best known line, a challenge, a reminder's hour and the archive."""

from datetime import date
from math import ceil
from typing import Any

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import conditional_page, require_POST, require_safe

from games.models import Player
from games.people import limits
from games.people.middleware import Request, ensure_player, same_for_everyone
from games.people.players import DAILY_COMPUTER_NAMES, name_beside_ida
from games.play.screen import screen_of
from games.shortcuts import go_to, noting_damage, origin_of, require_GET_or_POST
from games.study.stepper import Stepper
from games.tables.point_of_view import PointOfView
from games.words.names import is_among
from games.words.notices import Notice, Refused

from . import archive, attempts, clock, deals, reminders, sharing, streaks
from .attempts import AttemptSummary
from .families import greetings, relatives
from .models import Attempt, Day
from .results import Comparison, result_context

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
    "Alle de tidligere runder, hver med sit billede. Se, hvordan det gik, eller spil dem selv."
)
_MONTH_DESCRIPTION = "Dagens runde dag for dag i {}. Se, hvordan det gik, eller spil runderne selv."
_PICTURE_SECONDS = 3600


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
    player, is_closed = request.player, clock.is_closed(day)
    own = attempts.on_day(player, day) if player else []
    finished = next((each for each in own if each.is_finished and not each.practice), None)
    playing = next((each for each in own if each.is_playing), None)
    stored = deals.stored_day(day) if is_closed or finished else None
    line = archive.public_line(day, stored)
    # Older days show no streak, since nothing that is done with them can change it.
    streak = streaks.streak_of(player if day >= clock.today() - clock.ONE_DAY else None)
    comparison = Comparison.of(day, finished) if is_closed or finished else None
    context: dict[str, Any] = {
        **_date_context(day),
        "day_name": archive.name_of(day, line),
        "best_line": line,
        "comparison": comparison,
        "is_unlisted": not (is_closed and comparison and comparison.everyone),
        "outcome": AttemptSummary.of(finished) if finished else None,
        "set_aside": [AttemptSummary.of(each) for each in own if each.set_aside],
        "is_practising": bool(playing and playing.practice),
        "streak": streak,
        "invitation": _invitation(day, player, playing, streak),
        "is_named_ida": bool(player and is_among(player.name, DAILY_COMPUTER_NAMES)),
    }
    with noting_damage(context):
        if player and playing and ("oevelse" in request.GET or not finished):
            context["screen"] = screen_of(PointOfView(playing.seat.game, player))
    with noting_damage(context):  # A damaged practice round must not hide the day's result.
        if finished and "screen" not in context:
            context["result"] = result_context(finished, stored, streak, origin_of(request))
    if player and "screen" not in context:
        context |= relatives.day_context(player, day, has_finished=finished is not None)
        if day == clock.today() and not finished:  # A reminder leads here, past the front page.
            context["greeted"] = greetings.recent(player, streak)
    return context


def _invitation(
    day: date, player: Player | None, playing: Attempt | None, streak: streaks.Streak
) -> str:
    """Return the one sentence of a day whose round is still to be played."""
    personal = "" if playing else streak.prompt() or streaks.welcome_back(player, streak)
    usual = "Alle spiller med de samme brikker. Kan du slå Ida?"
    return streaks.timing_note(day, playing) or personal or usual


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


@require_POST
@never_cache
def start(request: Request, day: date | None = None) -> HttpResponse:
    """Deal a day's round. With no date it is today's, and never begins a practice round."""
    may_practise, day = day is not None, _existing_day(day)
    request.refusal_url = home = reverse("daily:day", args=[day])
    first = None if may_practise else attempts.first_attempt(request.player, day)
    if first and first.is_finished:  # It was played on another device since the page was drawn.
        return go_to(request, home)
    return _deal(request, day)


def _deal(request: Request, day: date) -> HttpResponse:
    game = attempts.deal(day, request.searches)
    with transaction.atomic():  # The tap then waits for the disk only once.
        limits.NEW_GAMES.charge(request)
        attempt = attempts.start(game, ensure_player(request), day)
    return go_to(request, attempt.get_absolute_url() + ("?oevelse" if attempt.practice else ""))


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
        return go_to(request, reverse("daily:day", args=[day]))
    elif "traek" in request.GET:
        line = stored.replayed(stored.best_moves)
        context["stepper"] = Stepper(line, request.GET["traek"], archive.BEST_LINE_VIEWER)
    return render(request, "daily/best_line.html", context)


@require_POST
@never_cache
def reminder(request: Request) -> HttpResponse:
    """Store the hour that the reminder's switch sends, or take a no to the offer."""
    request.refusal_url = home = reverse("daily:today")
    if "decline" in request.POST:
        if request.player:
            reminders.decline(request.player)
        return go_to(request, home, done="Du kan altid slå påmindelsen til under Indstillinger.")
    form = reminders.ReminderForm(request.POST)
    if not form.is_valid():
        raise Refused(Notice.MALFORMED)
    reminders.set_hour(ensure_player(request), form.cleaned_data["hour"])
    return HttpResponse(status=204)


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
    is_own = own is not None and own.player_id == found.player_id
    playing = own if own and own.is_playing else None
    context: dict[str, Any] = {
        "description": _CHALLENGE_DESCRIPTION,
        "headline": sharing.headline(found),
        "names": [name_beside_ida(found.player)],
        "question": sharing.CHALLENGE_QUESTION,
        "outcome": AttemptSummary.of(found),
        "mosaic": sharing.mosaic_of(found),
        "token": found.token,
        "day": found.day,
        "number": clock.number(found.day),
        "timing_note": streaks.timing_note(found.day, playing),
        "is_own": is_own,
        "is_playing": playing is not None,
    }
    if own and own.is_finished:
        context["duel"] = sharing.duel(own, found, origin)
    return context


@same_for_everyone
@require_safe
@conditional_page
def challenge_picture(request: Request, token: str) -> HttpResponse:
    found = sharing.find_challenge(token)
    if not (poster := found and sharing.poster_of(found)):
        raise Http404
    response = HttpResponse(
        sharing.as_png(poster), "image/png", headers={"X-Robots-Tag": "noindex"}
    )
    # No proxy may keep it, since it would outlive a link that is withdrawn.
    patch_cache_control(response, private=True, max_age=_PICTURE_SECONDS)
    return response


@require_GET_or_POST
@never_cache
def archive_page(request: Request, month: date | None = None) -> HttpResponse:
    """Show a month or the latest days. A POST deals the next of them that is still to be played."""
    if month and not archive.has_days(month):
        raise Http404
    days = archive.days_of(month)
    own = archive.attempts_by_day(days, request.player)
    unplayed = archive.next_unplayed(days, own)
    if request.method == "POST":
        request.refusal_url = request.path
        return _deal(request, unplayed) if unplayed else go_to(request, request.path)
    earlier, later = archive.adjacent_months(days) if days else (None, None)
    name = date_format(month, "F Y") if month else ""
    context = {
        "description": _MONTH_DESCRIPTION.format(name) if month else _ARCHIVE_DESCRIPTION,
        "month_name": name,
        "today": clock.today(),
        "months": archive.gallery(days, own),
        "unplayed": unplayed,
        "earlier": earlier,
        "later": later,
    }
    return render(request, "daily/archive.html", context)
