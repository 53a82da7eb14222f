"""One game's address: GET looks at it, POST acts on it."""

import logging

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from games.display.hand import parse_choice
from games.engine import Round
from games.models import DamagedGame, Game
from games.screen import Asked, Seen, SheetName, screen_of
from games.screen.frame import edition
from games.tables import errands, limits, players, writer
from games.tables.actions import Command, Errand, Play, Say, Social, Switch, Try, parse_action
from games.tables.hosting import result_to_see_first
from games.tables.leaving import has_been_left
from games.tables.refusals import Refused, Stale
from games.tables.saving import update
from games.tables.searching import pays_for_searches
from games.tables.sitting import Sitting, find_sitting
from games.words.notices import Notice

from .http import go_home, go_to, is_htmx, origin_of, shows_a_form, whole_number
from .lobby import lobby_page
from .resending import was_done
from .told import notice_in

logger = logging.getLogger(__name__)

_CLOSED: dict[str, Notice] = {
    Game.Status.ABANDONED: Notice.GAME_OVER,
    Game.Status.WITHDRAWN: Notice.WITHDRAWN,
}


@shows_a_form
@never_cache
@vary_on_headers("HX-Request")
@pays_for_searches
def look_or_act(request: HttpRequest, game_id: int) -> HttpResponse:
    sitting = find_sitting(request, game_id)
    if sitting is None or sitting.game.status in _CLOSED:
        return _turn_away(request, game_id, sitting)
    try:
        if request.method != "POST":
            return _look(request, sitting)
        try:
            response = _act(request, sitting)
        except Refused as refusal:
            response = _as_stored(request, game_id, Asked(notice=refusal.notice))
    except DamagedGame:
        logger.exception("Cannot open %s", sitting.game)
        return go_home(request, Notice.DAMAGED)
    players.remember(request, response, sitting.player)
    return response


def _turn_away(request: HttpRequest, game_id: int, sitting: Sitting | None) -> HttpResponse:
    action = request.POST.get("action")
    # These two find the game gone when they are sent twice.
    if action == Errand.LEAVE and players.find_player(request) and has_been_left(game_id):
        return _to_own_tables(request, Notice.LEFT)
    if action == Errand.RESUME and sitting is None and players.find_player(request):
        return go_home(request)
    if sitting is None:
        return go_home(request, Notice.UNKNOWN_GAME)
    notice = _CLOSED[sitting.game.status]
    if sitting.game.rematch_id and request.method != "POST":
        return go_home(request)  # by Back, to a match that the player has just given up
    return _to_own_tables(request, notice) if sitting.game.is_family else go_home(request, notice)


def _to_own_tables(request: HttpRequest, notice: Notice) -> HttpResponse:
    return go_to(request, reverse("games:tables"), notice)


def _look(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    game, query = sitting.game, request.GET
    if "reload" in query:
        return HttpResponseClientRefresh()
    if not game.has_begun:
        return lobby_page(request, sitting, notice_in(request))
    if earlier := result_to_see_first(sitting):
        return go_to(request, earlier.get_absolute_url())
    is_stale = query.get("version", str(game.version)) != str(game.version)
    if "if_changed" in query and not is_stale:
        return HttpResponse(status=204)
    if is_stale and not game.is_family:  # among people, a changed table is no surprise
        return _render(request, sitting, Asked(notice=Notice.STALE))

    show, seen = query.get("show", ""), Seen.parse(query.get("seen", ""))
    asked = Asked(
        choice=query.get("choice", ""),
        sheet=SheetName.named(show),
        tip=show == "tip",
        notice=notice_in(request),
        seen=seen,
        is_returning=game.mode == Game.Mode.LINK and not seen,
        uncovered=_uncovered(query, game),
        takes_focus="refresh" not in query,
    )
    return _render(request, sitting, asked)


def _uncovered(sent: QueryDict, game: Game) -> int | None:
    """A hand is uncovered for one position only, so that Back cannot bring an old one up."""
    return whole_number(sent, "hand") if sent.get("version") == str(game.version) else None


def _act(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    game, action = sitting.game, parse_action(request.POST.get("action", ""))
    if isinstance(action, Switch):
        update(sitting.player, **{action.field: action.on})
        return _as_stored(request, game.pk, Asked(sheet=SheetName.SETTINGS))
    if not isinstance(action, Command | Play | Try):
        return _run_errand(request, sitting, action)
    return _take_turn(request, sitting, action)


def _take_turn(
    request: HttpRequest, sitting: Sitting, action: Command | Play | Try
) -> HttpResponse:
    game = sitting.game
    version = whole_number(request.POST, "version")
    if version is None:
        raise Refused(Notice.MALFORMED)
    if not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    seat, current = sitting.seat, sitting.current_round()
    seen = Seen.parse(request.POST.get("seen", ""))
    if was_done(action, sitting, current, seen, version):
        follows = game.version == version + 1  # or an old form could uncover a hand
        hand = whole_number(request.POST, "hand") if follows else None
        asked = Asked(seen=seen, tip=action is Command.TIP, uncovered=hand)
        return _answer(request, sitting, asked, current)
    if version != game.version and action is not Command.NEXT_ROUND:
        raise Stale
    if isinstance(action, Try):
        choice = parse_choice(action.choice, current.view(seat.index))
        if not choice or not choice.preview:  # a wrong try is only a look
            return _answer(request, sitting, Asked(action.choice, uncovered=seat.index), current)
        action = Play(choice.preview)

    asked, read = _outcome(action, len(current.events), seat.index), game.version
    try:
        current = writer.perform(seat, current, action, version)
    except Stale:  # perhaps to this very form, sent at the same moment
        latest = find_sitting(request, game.pk)
        if latest is None or latest.game.version <= read or latest.game.status in _CLOSED:
            raise
        return _take_turn(request, latest, action)
    if action is Command.NEXT_ROUND and game.is_family:  # another may have dealt it
        return _as_stored(request, game.pk, asked)
    return _answer(request, sitting, asked, current)


def _outcome(action: Command | Play, moves_before: int, seat: int) -> Asked:
    match action:
        case Play() | Command.DRAW_ON:
            return Asked(first_new=moves_before, uncovered=seat)
        case Command.NEXT_ROUND:
            return Asked(first_new=0)
        case Command.UNDO:
            return Asked(undone=True)
        case Command.TIP:
            return Asked(tip=True, uncovered=seat)


def _run_errand(request: HttpRequest, sitting: Sitting, action: Social) -> HttpResponse:
    game = sitting.game
    if action is Errand.REMATCH:
        limits.NEW_GAMES.charge(request)
    if following := errands.run(sitting, action):
        return go_to(request, following.get_absolute_url()) if game.is_family else go_home(request)
    if action in (Errand.LEAVE, Errand.DECLINE):
        return _to_own_tables(request, Notice.LEFT)
    stays_open = None if isinstance(action, Say | Errand) else SheetName.PLAYERS
    seen = Seen.parse(request.POST.get("seen", ""))
    return _as_stored(request, game.pk, Asked(sheet=stays_open, seen=seen))


def _as_stored(request: HttpRequest, game_id: int, asked: Asked) -> HttpResponse:
    """The table as it is stored now, which may differ from what this request first read."""
    sitting = find_sitting(request, game_id)
    if sitting is None or sitting.game.status in _CLOSED:
        return _turn_away(request, game_id, sitting)
    return _answer(
        request, sitting, asked._replace(uncovered=_uncovered(request.POST, sitting.game))
    )


def _answer(
    request: HttpRequest, sitting: Sitting, asked: Asked, current: Round | None = None
) -> HttpResponse:
    """After a POST: the screen for htmx, and for a plain form the address that shows it."""
    game = sitting.game
    if is_htmx(request) and game.has_begun:
        return _render(request, sitting, asked, current)
    query: dict[str, object] = {"choice": asked.choice} if asked.choice else {}
    if asked.tip or asked.sheet:
        query["show"] = asked.sheet or "tip"
    if sitting.is_shared and asked.uncovered == sitting.seat.index:
        query.update(version=game.version, hand=asked.uncovered)
    return go_to(request, game.get_absolute_url(), asked.notice, **query)


def _render(
    request: HttpRequest, sitting: Sitting, asked: Asked, current: Round | None = None
) -> HttpResponse:
    if asked.sheet is SheetName.PLAYERS or sitting.game.ended_at:
        asked = asked._replace(origin=origin_of(request))
    screen = screen_of(sitting, asked, current)
    template = "games/game.html#swap" if is_htmx(request) else "games/page.html"
    is_outdated = is_htmx(request) and request.headers.get("X-Edition") != edition()
    return render(request, template, {"screen": screen, "is_outdated": is_outdated})
