"""One game's address: GET looks at it, POST acts on it."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from games.engine import DRAW, Round
from games.models import DamagedGame, Game
from games.tables import limits, players, writer
from games.tables.actions import Command, Play, Switch, parse_action
from games.tables.refusals import Refused
from games.tables.sitting import Sitting, find_sitting
from games.words.notices import Notice

from .responses import go_home, go_to, is_htmx, notice_in
from .screen import Asked, SheetName, screen_of

logger = logging.getLogger(__name__)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@vary_on_headers("HX-Request")
def look_or_act(request: HttpRequest, game_id: int) -> HttpResponse:
    sitting = find_sitting(request, game_id)
    if sitting is None:
        return go_home(request, Notice.UNKNOWN_GAME)
    if sitting.game.status == Game.Status.ABANDONED:
        return go_home(request, Notice.GAME_OVER)
    try:
        current = sitting.current_round()
    except DamagedGame:
        logger.exception("Cannot open %s", sitting.game)
        return go_home(request, Notice.DAMAGED)

    if request.method != "POST":
        return _look(request, sitting, current)
    try:
        response = _act(request, sitting, current)
    except Refused as refusal:
        response = _as_stored(request, game_id, Asked(notice=refusal.notice))
    players.remember(request, response, sitting.player)
    return response


def _look(request: HttpRequest, sitting: Sitting, current: Round) -> HttpResponse:
    query, version = request.GET, str(sitting.game.version)
    if query.get("version", version) != version:
        return _render(request, sitting, Asked(notice=Notice.STALE), current)
    if "if_changed" in query:
        return HttpResponse(status=204)
    if choice := query.get("choice"):
        return _render(request, sitting, Asked(choice), current)
    show = query.get("show", "")
    asked = Asked(sheet=SheetName.named(show), tip=show == "tip", notice=notice_in(request))
    return _render(request, sitting, asked, current)


def _act(request: HttpRequest, sitting: Sitting, current: Round) -> HttpResponse:
    game, action = sitting.game, parse_action(request.POST.get("action", ""))
    if isinstance(action, Switch):
        writer.update(sitting.player, **{action.field: action.on})
        return _as_stored(request, game.pk, Asked(sheet=SheetName.SETTINGS))

    version = request.POST.get("version", "")
    if not version.isdecimal() or len(version) > 18:
        raise Refused(Notice.MALFORMED)
    if searches := _searches(game, action):
        limits.SEARCHES.charge(request, searches)
    asked = _outcome(action, len(current.events))
    current = writer.perform(sitting.seat, current, action, int(version))
    if not is_htmx(request):
        return go_to(request, game.get_absolute_url() + "?show=tip" * asked.tip)
    return _render(request, sitting, asked, current)


def _outcome(action: Command | Play, moves_before: int) -> Asked:
    match action:
        case Play():
            return Asked(first_new=moves_before)
        case Command.NEXT_ROUND:
            return Asked(first_new=0)
        case Command.UNDO:
            return Asked(undone=True)
        case Command.TIP:
            return Asked(tip=True)


def _searches(game: Game, action: Command | Play) -> int:
    """How many of Ekspert's decisions an action can set off."""
    if action is Command.TIP:
        return 1
    if action in (Command.UNDO, Play(DRAW)):
        return 0
    return sum(seat.level == "ekspert" for seat in game.seating)


def _as_stored(request: HttpRequest, game_id: int, asked: Asked) -> HttpResponse:
    """The table as it is stored now, which may differ from what this request first read."""
    sitting = find_sitting(request, game_id)
    if sitting is None or sitting.game.status == Game.Status.ABANDONED:
        return go_home(request, Notice.GAME_OVER)
    if not is_htmx(request):
        query = f"?show={asked.sheet}" if asked.sheet else ""
        return go_to(request, sitting.game.get_absolute_url() + query, asked.notice)
    return _render(request, sitting, asked)


def _render(
    request: HttpRequest, sitting: Sitting, asked: Asked, current: Round | None = None
) -> HttpResponse:
    screen = screen_of(sitting, asked._replace(takes_focus=True), current)
    template = "games/game.html#swap" if is_htmx(request) else "games/page.html"
    return render(request, template, {"screen": screen})
