"""One game's address: GET looks at it, POST acts on it."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from games import limits, play, players
from games.display.choice import parse_choice
from games.engine import DRAW, IllegalMove, MalformedMove, Round, parse_move
from games.models import DamagedGame, Game, Player
from games.notices import Notice, Refused

from .responses import go_home, go_to, is_htmx, notice_in
from .screen import Screen, Sheet

logger = logging.getLogger(__name__)

ACTIONS = {"undo": play.undo, "tip": play.give_tip, "next": play.next_round}
SWITCHES = {
    f"{field}:{word}": {field: word == "on"}
    for field in ("confirm_moves", "letter_keys")
    for word in ("on", "off")
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@vary_on_headers("HX-Request")
def table(request: HttpRequest, game_id: int) -> HttpResponse:
    game = players.find_game(request, game_id)
    if game is None:
        return go_home(request, Notice.UNKNOWN_GAME)
    if game.status == Game.Status.ABANDONED:
        return go_home(request, Notice.GAME_OVER)
    try:
        current = game.current_round()
    except DamagedGame:
        logger.exception("Cannot open %s", game)
        return go_home(request, Notice.DAMAGED)

    if request.method != "POST":
        return _look(request, game, current)
    response = _act(request, game, current)
    players.remember(request, response, game.player)
    return response


def _look(request: HttpRequest, game: Game, current: Round) -> HttpResponse:
    asked = request.GET
    up_to_date = asked.get("version", str(game.version)) == str(game.version)
    if up_to_date and "if_changed" in asked:
        return HttpResponse(status=204)

    screen = Screen(game, current.view(game.seat), notice=notice_in(request), takes_focus=True)
    if not up_to_date:
        screen.notice = Notice.STALE
    elif asked.get("choice"):
        screen.choice = parse_choice(asked["choice"], screen.view)
        screen.notice = None if screen.choice else Notice.NOT_A_CHOICE
    elif asked.get("show") == "tip":
        screen.show_tip()
    else:
        screen.opened = Sheet.named(asked.get("show", ""))
    return _render(request, screen)


def _act(request: HttpRequest, game: Game, current: Round) -> HttpResponse:
    action = request.POST.get("action", "")
    if action in SWITCHES:
        Player.objects.filter(pk=game.player_id).update(**SWITCHES[action])
        return _answer(request, game.pk, show=Sheet.SETTINGS)

    if searches := _searches(game, action):
        limits.SEARCHES.charge(request, searches)
    first_new = {"next": 0, "undo": None, "tip": None}.get(action, len(current.events))
    try:
        current = _perform(game, current, action, request.POST.get("version", ""))
    except Refused as refusal:
        return _answer(request, game.pk, notice=refusal.notice)

    if not is_htmx(request):
        return go_to(request, game.get_absolute_url() + ("?show=tip" if action == "tip" else ""))
    screen = Screen(game, current.view(game.seat), first_new=first_new, takes_focus=True)
    screen.undone = action == "undo"
    screen.show_tip()
    return _render(request, screen)


def _searches(game: Game, action: str) -> int:
    """How many of Ekspert's decisions an action can set off."""
    if action == "tip":
        return 1
    return 0 if action in ("undo", DRAW) else int(game.seats.count("ekspert"))


def _perform(game: Game, current: Round, action: str, version: str) -> Round:
    if version != str(game.version):
        raise Refused(Notice.STALE if version.isdecimal() else Notice.MALFORMED)
    if game.status != Game.Status.PLAYING:
        raise Refused(Notice.GAME_OVER)
    if action in ACTIONS:
        return ACTIONS[action](game, current)
    try:
        move = parse_move(action)
    except MalformedMove:
        raise Refused(Notice.MALFORMED) from None
    except IllegalMove:
        raise Refused(Notice.ILLEGAL_PLACEMENT) from None
    return play.make_move(game, current, move)


def _answer(
    request: HttpRequest, game_id: int, notice: Notice | None = None, show: Sheet | None = None
) -> HttpResponse:
    """The table as it is stored now, which may differ from what this request first read."""
    game = players.find_game(request, game_id)
    if game is None or game.status == Game.Status.ABANDONED:
        return go_home(request, Notice.GAME_OVER)
    if not is_htmx(request):
        return go_to(request, game.get_absolute_url() + (f"?show={show}" if show else ""), notice)
    view = game.current_round().view(game.seat)
    return _render(request, Screen(game, view, notice=notice, opened=show, takes_focus=True))


def _render(request: HttpRequest, screen: Screen) -> HttpResponse:
    template = "games/game.html#swap" if is_htmx(request) else "games/page.html"
    return render(request, template, {"screen": screen})
