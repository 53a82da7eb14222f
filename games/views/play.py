"""One game's address: GET looks at it, POST acts on it."""

import logging

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from games.engine import Round
from games.models import DamagedGame, Game
from games.people import devices, limits
from games.people.receipts import without_receipt
from games.people.visitors import Request
from games.screen import Asked, SheetName, screen_of
from games.screen.company import lobby_of
from games.screen.frame import edition
from games.tables import errands, invitations, store, turns
from games.tables.actions import (
    Errand,
    Press,
    Say,
    Seen,
    Social,
    Switch,
    TurnAction,
    is_social,
    parse_action,
)
from games.tables.sitting import Sitting, find_sitting
from games.words.notices import Notice, Refused

from .http import go_home, go_to, origin_of, shows_a_form, waiting_notice, whole_number

logger = logging.getLogger(__name__)


def _is_guarded_by_version(request: HttpRequest) -> bool:
    return request.method != "POST" or not is_social(request.POST.get("action", ""))


@without_receipt(when=_is_guarded_by_version)
@shows_a_form
@never_cache
@vary_on_headers("HX-Request")
def look_or_act(request: Request, game_id: int) -> HttpResponse:
    sitting = find_sitting(request.player, game_id, request.people)
    if sitting is None or sitting.game.is_closed:
        return _turn_away(request, game_id, sitting)
    try:
        if request.method != "POST":
            return _look(request, sitting)
        try:
            return _act(request, sitting)
        except Refused as refusal:
            return _as_stored(request, game_id, Asked(notice=refusal.notice))
    except DamagedGame:
        logger.exception("Cannot open %s", sitting.game)
        return go_home(request, Notice.DAMAGED)


def _turn_away(request: Request, game_id: int, sitting: Sitting | None) -> HttpResponse:
    if request.player is None and not request.htmx:
        context = {"heading": "Vi kan ikke finde spillet", "advice": Notice.UNKNOWN_GAME}
        return render(request, "error.html", context, status=404)
    if sitting is None:
        if invitations.find_reserved(game_id, request.player):
            return go_to(request, reverse("games:reservation", args=[game_id]))
        return go_home(request, Notice.UNKNOWN_GAME)
    game = sitting.game
    if game.given_up_for_id and request.method != "POST":
        return go_home(request)  # by Back, to a match that the player has just given up
    if not game.is_together:
        return go_home(request, Notice.GAME_OVER)
    if not game.has_begun and (earlier := Game.objects.filter(rematch=game).first()):
        return go_to(request, earlier.get_absolute_url(), Notice.REMATCH_DECLINED)
    why = Notice.GAME_OVER if game.deal else Notice.WITHDRAWN
    return go_to(request, reverse("games:tables"), why)


def _look(request: Request, sitting: Sitting) -> HttpResponse:
    game, query = sitting.game, request.GET
    if "reload" in query or ("lobby" in query and game.has_begun):
        return HttpResponseClientRefresh()
    if not game.has_begun:
        return render(request, "tables/lobby.html", lobby_of(sitting, origin_of(request))._asdict())
    if earlier := sitting.result_to_see_first():
        return go_to(request, earlier.get_absolute_url())
    is_stale = query.get("version", str(game.version)) != str(game.version)
    if "if_changed" in query and not is_stale:
        return HttpResponse(status=204)
    if is_stale and not game.is_together:  # among people, a changed table is no surprise
        return _render(request, sitting, Asked(notice=Notice.STALE))

    show, seen = query.get("show", ""), Seen.parse(query.get("seen", ""))
    asked = Asked(
        choice=query.get("choice", ""),
        sheet=SheetName.named(show),
        tip=show == "tip",
        notice=waiting_notice(request),
        seen=seen,
        is_returning=sitting.is_live and not seen,
        uncovered=_uncovered(query, game),
        takes_focus="refresh" not in query,
    )
    return _render(request, sitting, asked)


def _uncovered(sent: QueryDict, game: Game) -> int | None:
    """A hand is uncovered for one position only, so that Back cannot bring an old one up."""
    return whole_number(sent, "hand") if sent.get("version") == str(game.version) else None


def _act(request: Request, sitting: Sitting) -> HttpResponse:
    action = parse_action(request.POST.get("action", ""))
    if isinstance(action, Switch):
        store.update(sitting.player, **action.changes)
        return _as_stored(request, sitting.game.pk, Asked(sheet=SheetName.SETTINGS))
    if isinstance(action, Social):
        return _run_errand(request, sitting, action)
    return _take_turn(request, sitting, action)


def _take_turn(request: Request, sitting: Sitting, action: TurnAction) -> HttpResponse:
    version, seat = whole_number(request.POST, "version"), sitting.seat.index
    if version is None:
        raise Refused(Notice.MALFORMED)
    seen = Seen.parse(request.POST.get("seen", ""))
    taken = turns.take(sitting, turns.Turn(action, version, seen), request.searches)
    if taken.sitting.game.ended_at and devices.is_due_a_warning(sitting.player):
        messages.success(request, Notice.LOST_PHONE.value, extra_tags="account")
    asked = Asked(taken.missed, tip=action is Press.TIP, first_new=taken.first_new)
    if taken.was_done:
        follows = taken.sitting.game.version == version + 1  # or an old form could uncover a hand
        hand = whole_number(request.POST, "hand") if follows else None
        asked = asked._replace(seen=seen, uncovered=hand)
    elif action is Press.UNDO:
        asked = asked._replace(undone=True)
    elif action is not Press.NEXT_ROUND:
        asked = asked._replace(uncovered=seat)
    return _answer(request, taken.sitting, asked, taken.current)


def _run_errand(request: Request, sitting: Sitting, action: Social) -> HttpResponse:
    game = sitting.game
    if action is Errand.REMATCH:
        limits.NEW_GAMES.charge(request)
    if following := errands.run(sitting, action, request.searches):
        return go_home(request) if game.is_solo else go_to(request, following.get_absolute_url())
    if action is Errand.DECLINE:
        return go_to(request, reverse("games:tables"), done=Notice.NO_THANKS)
    if action is Errand.LEAVE:
        has_closed_it = sitting.is_host and not game.has_begun
        done = Notice.CLOSED if has_closed_it else Notice.LEFT
        return go_to(request, reverse("games:tables"), done=done)
    stays_open = None if isinstance(action, Say | Errand) else SheetName.PLAYERS
    seen = Seen.parse(request.POST.get("seen", ""))
    return _as_stored(request, game.pk, Asked(sheet=stays_open, seen=seen))


def _as_stored(request: Request, game_id: int, asked: Asked) -> HttpResponse:
    """The table as it is stored now, which may differ from what this request first read."""
    sitting = find_sitting(request.player, game_id, request.people)
    if sitting is None or sitting.game.is_closed:
        return _turn_away(request, game_id, sitting)
    asked = asked._replace(uncovered=_uncovered(request.POST, sitting.game))
    return _answer(request, sitting, asked)


def _answer(
    request: Request, sitting: Sitting, asked: Asked, current: Round | None = None
) -> HttpResponse:
    """After a POST: the screen for htmx, and for a plain form the address that shows it."""
    game = sitting.game
    if request.htmx and game.has_begun:
        return _render(request, sitting, asked, current)
    query: dict[str, object] = {"choice": asked.choice} if asked.choice else {}
    if asked.tip or asked.sheet:
        query["show"] = asked.sheet or "tip"
    if sitting.is_shared and asked.uncovered == sitting.seat.index:
        query.update(version=game.version, hand=asked.uncovered)
    return go_to(request, game.get_absolute_url(), asked.notice, query=query)


def _render(
    request: Request, sitting: Sitting, asked: Asked, current: Round | None = None
) -> HttpResponse:
    if sitting.game.ended_at:
        asked = asked._replace(origin=origin_of(request))
    screen = screen_of(sitting, asked, current)
    if not request.htmx:
        return render(request, "play/page.html", {"screen": screen})
    is_outdated = request.headers.get("X-Edition") != edition()
    return render(request, "play/game.html#swap", {"screen": screen, "is_outdated": is_outdated})
