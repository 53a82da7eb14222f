"""Someone's result, and the way to play the same day. Opening it changes nothing."""

import logging
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from daily import challenges, clock, streaks
from daily.duels import duel
from daily.medals import medal_for, yardsticks_on
from daily.models import Attempt
from daily.share_texts import DARE
from games.models import DamagedGame
from games.people import limits
from games.people.faces import name_beside_ida
from games.people.visitors import Request, ensure_player
from games.views.http import go_to, origin_of, shows_a_form
from games.words.notices import Notice, Refused

logger = logging.getLogger(__name__)


@shows_a_form
@never_cache
def challenge(request: Request, token: str) -> HttpResponse:
    found = challenges.find(token)
    if found is None:
        return render(request, "daily/withdrawn.html", status=404)
    if request.method != "POST":
        own = challenges.first_go(request.player, found.day)
        return render(request, "daily/challenge.html", _context(found, own, origin_of(request)))
    if "withdraw" in request.POST and request.player == found.player:
        challenges.withdraw(found.player)
        done = "De links, du har sendt, virker ikke længere."
        return go_to(request, found.get_absolute_url(), done=done)
    try:
        return _take_up(request, found)
    except Refused as refusal:
        return go_to(request, request.path, refusal.notice)


def _take_up(request: Request, found: Attempt) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    return go_to(request, challenges.take_up(found, player, request.searches).get_absolute_url())


def _context(found: Attempt, own: Attempt | None, origin: str) -> dict[str, Any]:
    medal = medal_for(found, yardsticks_on(found.day))
    is_own = own is not None and own.player_id == found.player_id
    playing = own if own and own.is_playing else None
    context: dict[str, Any] = {
        "headline": challenges.headline(found),
        "names": [name_beside_ida(found.player)],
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
            context["duel"] = duel(own, found, found.player, origin)
        except DamagedGame:
            logger.exception("Cannot compare two rounds of %s", found.day)
            context["notice"] = Notice.DAMAGED.value
    return context
