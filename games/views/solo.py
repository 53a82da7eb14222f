"""Starting a match against computers, and the top of the front page."""

import logging
from typing import Any

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.forms import SetupForm
from games.models import DamagedGame, Game, Player
from games.people import limits
from games.people.visitors import Request, ensure_player
from games.screen import Asked, screen_of
from games.screen.setup import setup_for
from games.tables import solo
from games.tables.sitting import Sitting
from games.words.notices import Notice, Refused

from .http import go_home, waiting_notice

logger = logging.getLogger(__name__)


@require_POST
@never_cache
def start(request: Request) -> HttpResponse:
    form = SetupForm(request.POST)
    if not form.is_valid():
        return go_home(request, Notice.BAD_VARIANT if form.has_bad_variant else Notice.BAD_SETUP)
    limits.NEW_GAMES.charge(request)
    try:
        player = ensure_player(request)
        chosen = {field: form.cleaned_data[field] for field in form.declared_fields}
        solo.start_match(player, searches=request.searches, variant=form.variant, **chosen)
    except Refused as refusal:
        return go_home(request, refusal.notice)
    return go_home(request)


def front_context(request: Request) -> dict[str, Any]:
    """The visitor's match as `screen`, or else the form to start one as `setup`."""
    player, notice = request.player, waiting_notice(request)
    game = player and solo.current_match(player)
    if not player or not game:
        return {"setup": setup_for(player or Player()), "notice": notice, **_past(player)}
    try:
        return {"screen": screen_of(Sitting(game, player), Asked(notice=notice, takes_focus=False))}
    except DamagedGame:
        logger.exception("Cannot open %s", game)
        return {"setup": setup_for(player, giving_up=game), "notice": Notice.DAMAGED}


def _past(player: Player | None) -> dict[str, Any]:
    if not player or not (player.name or player.seats.exists()):
        return {}
    finished = Game.objects.of(player).solo().filter(status=Game.Status.FINISHED)
    latest = finished.order_by("ended_at").last()
    return {"is_returning": True, "latest": latest and latest.get_absolute_url()}
