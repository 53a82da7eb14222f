"""Someone's result, and the way to play the same day. Opening it changes nothing."""

import logging
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from daily import challenges, clock, companions, streaks
from daily.duels import duel
from daily.medals import medal_for, yardsticks_on
from daily.models import Attempt
from daily.share_texts import DARE
from games.models import DamagedGame, Player
from games.people import limits
from games.people.visitors import Request, ensure_player
from games.tables import names
from games.views.http import go_to, shows_a_form
from games.words.names import BadName, clean_name
from games.words.notices import Notice, Refused

logger = logging.getLogger(__name__)


@shows_a_form
@never_cache
def challenge(request: Request, token: str) -> HttpResponse:
    found = challenges.find(token)
    if found is None:
        return render(request, "daily/withdrawn.html", status=404)
    if request.player and challenges.are_parted(request.player.pk, found.player_id):
        return _parted(request, request.player, found.player)
    own = challenges.first_go(request.player, found.day)
    typed = request.POST.get("name", "")
    entry, notice = {"field": "name", "value": typed}, None
    try:
        if request.method == "POST" and "answer" in request.POST and own and own.is_finished:
            return _answer(request, found, own, typed)
        if request.method == "POST":
            return _take_up(request, found)
    except BadName as fault:
        entry["error"] = str(fault)
    except Refused as refusal:
        notice = refusal.notice.value
    context = {"entry": entry, "notice": notice, **_context(found, own)}
    return render(request, "daily/challenge.html", context)


def _parted(request: Request, player: Player, challenger: Player) -> HttpResponse:
    """The one who was removed is told no more than of a link that is withdrawn."""
    can_undo = companions.has_removed(player, challenger)
    if can_undo and "undo" in request.POST:
        companions.undo_removal(player, challenger)
        return go_to(request, request.path)
    return render(request, "daily/withdrawn.html", {"can_undo": can_undo}, status=404)


def _take_up(request: Request, found: Attempt) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    return go_to(request, challenges.take_up(found, player, request.searches).get_absolute_url())


def _answer(request: Request, found: Attempt, own: Attempt, typed: str) -> HttpResponse:
    with transaction.atomic():
        companions.answer(found, own.player)
        if not own.player.name:
            names.rename(own.player, clean_name(typed))
    return go_to(
        request,
        challenges.take_up(found, own.player, request.searches).get_absolute_url() + "#duel",
    )


def _context(found: Attempt, own: Attempt | None) -> dict[str, Any]:
    medal = medal_for(found, yardsticks_on(found.day))
    is_own = own is not None and own.player_id == found.player_id
    playing = own if own and own.is_playing else None
    context: dict[str, Any] = {
        "headline": challenges.headline(found),
        "dare": DARE,
        "medal": medal,
        "picture": f"img/challenge-{medal.code if medal else 'plain'}.png",
        "day": found.day,
        "number": clock.number(found.day),
        "can_count": streaks.can_count(found.day, playing),
        "standing": streaks.standing_of(found.day, playing),
        "is_own": is_own,
        "is_playing": playing is not None,
    }
    if own and own.is_finished and not is_own:
        try:
            context["duel"] = duel(own, found, by_challenge=True)
        except DamagedGame:
            logger.exception("Cannot compare two rounds of %s", found.day)
            context["notice"] = Notice.DAMAGED.value
    return context
