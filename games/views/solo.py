"""Starting a match against computers, and the top of the front page."""

import logging
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.forms import SetupForm
from games.models import DamagedGame, Player
from games.screen import Asked, screen_of
from games.screen.setup import setup_for
from games.tables import limits, players, starting
from games.tables.refusals import Refused
from games.tables.searching import pays_for_searches
from games.tables.sitting import Sitting
from games.words.notices import Notice

from .http import go_home
from .told import notice_in

logger = logging.getLogger(__name__)


@require_POST
@never_cache
@pays_for_searches
def start(request: HttpRequest) -> HttpResponse:
    form = SetupForm(request.POST)
    if not form.is_valid():
        return go_home(request, Notice.BAD_VARIANT if form.has_bad_variant else Notice.BAD_SETUP)
    limits.NEW_GAMES.charge(request)
    chosen = form.cleaned_data
    try:
        player = players.find_or_create_player(request)
        starting.start_match(
            player, chosen["opponents"], chosen["level"], chosen["giving_up"], form.variant
        )
    except Refused as refusal:
        return go_home(request, refusal.notice)
    response = go_home(request)
    players.remember(request, response, player)
    return response


def front_context(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    """The visitor's match as `screen`, or else the form to start one as `setup`."""
    notice = notice_in(request)
    game = player and starting.current_match(player)
    if not player or not game:
        return {"setup": setup_for(player or Player()), "notice": notice and notice.value}
    try:
        return {"screen": screen_of(Sitting(game, player), Asked(notice=notice, takes_focus=False))}
    except DamagedGame:
        logger.exception("Cannot open %s", game)
        return {"setup": setup_for(player, giving_up=game), "notice": Notice.DAMAGED.value}
