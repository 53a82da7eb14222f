"""These views start a solo match, show a game on a GET, act on it on a POST, and answer polls."""

import re

from django.contrib import messages
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from games.engine import Round
from games.models import Game
from games.models.queries import load_revision
from games.people import devices, limits
from games.people.middleware import Request, ensure_player
from games.people.receipts import without_receipt
from games.shortcuts import (
    View,
    go_home,
    go_to,
    origin_of,
    require_GET_or_POST,
    waiting_notice,
    whole_number,
)
from games.tables import actions, invitations, solo, turns
from games.tables.actions import Say, Switch, TableAction, TableCommand, TurnAction, TurnCommand
from games.tables.forms import MatchForm
from games.tables.lobby import lobby_context
from games.tables.modes import labels_of
from games.tables.point_of_view import PointOfView, find_pov
from games.tables.turns import Seen
from games.variants import VariantForm, fields_for
from games.words.notices import Notice, Refused

from .screen import screen_of
from .selection import ScreenOptions, SheetName

_POLL_PATH = re.compile(r"/spil/([0-9]{1,18})/nyt/")


def _is_guarded_by_version(request: HttpRequest) -> bool:
    return not actions.is_table_action(request.POST.get("action", ""))


@without_receipt(when=_is_guarded_by_version)
@require_GET_or_POST
@never_cache
@vary_on_headers("HX-Request")
def game_page(request: Request, game_id: int) -> HttpResponse:
    pov = find_pov(request.player, game_id, request.people)
    if pov is None or pov.game.is_closed:
        return _turn_away(request, game_id, pov)
    if request.method != "POST":
        return _look(request, pov)
    try:
        return _act(request, pov)
    except Refused as refusal:
        return _answer_as_stored(request, game_id, ScreenOptions(notice=str(refusal)))


def _turn_away(request: Request, game_id: int, pov: PointOfView | None) -> HttpResponse:
    """Answer a request for a game that is closed, or that the visitor has no seat in."""
    if request.player is None and not request.htmx:
        context = {"heading": "Vi kan ikke finde spillet", "advice": Notice.UNKNOWN_GAME}
        return render(request, "error.html", context, status=404)
    if pov is None:
        if invitations.find_reserved(game_id, request.player):
            return go_to(request, reverse("games:reservation", args=[game_id]))
        return go_home(request, Notice.UNKNOWN_GAME)
    game = pov.game
    if game.given_up_for_id and request.method != "POST":
        # The Back button led to a match that was just given up.
        return go_to(request, reverse("games:table", args=[game.given_up_for_id]))
    if not game.is_together:
        return go_home(request, Notice.GAME_OVER)
    if not game.has_begun and (earlier := Game.objects.filter(rematch=game).first()):
        return go_to(request, earlier.get_absolute_url(), Notice.REMATCH_DECLINED)
    why = Notice.GAME_OVER if game.deal else Notice.WITHDRAWN
    return go_to(request, reverse("games:tables"), why)


def _look(request: Request, pov: PointOfView) -> HttpResponse:
    game, query = pov.game, request.GET
    if "lobby" in query and game.has_begun:
        return HttpResponseClientRefresh()
    if not game.has_begun:
        return render(request, "tables/lobby.html", lobby_context(pov, origin_of(request)))
    if earlier := pov.result_to_see_first():
        return go_to(request, earlier.get_absolute_url())
    is_stale = query.get("version", str(game.version)) != str(game.version)
    if "if_changed" in query and not is_stale:
        return HttpResponse(status=204)
    if is_stale and not game.is_together:  # Among people, a changed table is no surprise.
        return _render(request, pov, ScreenOptions(notice=Notice.STALE))

    show, seen = query.get("show", ""), Seen.parse(query.get("seen", ""))
    options = ScreenOptions(
        choice=query.get("choice", ""),
        sheet=SheetName.named(show),
        tip=show == "tip",
        notice=waiting_notice(request),
        seen=seen,
        is_returning=pov.is_live and not seen,
        is_arrival=not request.htmx and not query,
        uncovered=_uncovered(query, game),
        takes_focus="refresh" not in query,
    )
    return _render(request, pov, options)


def _uncovered(data: QueryDict, game: Game) -> int | None:
    """Return the seat whose hand is asked for, unless Back has brought up an older position."""
    return whole_number(data, "hand") if data.get("version") == str(game.version) else None


def _act(request: Request, pov: PointOfView) -> HttpResponse:
    action = actions.parse_action(request.POST.get("action", ""))
    if was_offered := "sound_offered" in request.POST:
        turns.note_sound_offered(pov.player)
    if isinstance(action, Switch):
        action.apply_to(pov.player)
        sheet = None if was_offered else SheetName.SETTINGS
        return _answer_as_stored(request, pov.game.pk, ScreenOptions(sheet=sheet))
    if isinstance(action, TableAction):
        return _act_on_table(request, pov, action)
    return _take_turn(request, pov, action)


def _take_turn(request: Request, pov: PointOfView, action: TurnAction) -> HttpResponse:
    version, seat = whole_number(request.POST, "version"), pov.seat.index
    if version is None:
        raise Refused(Notice.MALFORMED)
    seen = Seen.parse(request.POST.get("seen", ""))
    turn = turns.Turn(action, version, seen, request.POST.get("lesson", ""))
    result = turns.take(pov, turn, request.searches)
    if result.pov.game.ended_at and devices.note_lost_phone_warning(pov.player):
        messages.success(request, Notice.LOST_PHONE.value, extra_tags="account")
    is_tip = action is TurnCommand.TIP
    options = ScreenOptions(result.missed, tip=is_tip, first_new=result.first_new)
    if result.was_done:
        follows = result.pov.game.version == version + 1  # An older form must not uncover a hand.
        hand = whole_number(request.POST, "hand") if follows else None
        options = options._replace(seen=seen, uncovered=hand)
    elif action is TurnCommand.UNDO:
        options = options._replace(undone=True)
    elif action is not TurnCommand.NEXT_ROUND:
        options = options._replace(uncovered=seat)
    return _answer(request, result.pov, options, result.current)


def _act_on_table(request: Request, pov: PointOfView, action: TableAction) -> HttpResponse:
    game, variant = pov.game, None
    if action is TableCommand.REMATCH:
        form = VariantForm(fields_for(game.variant) | request.POST.dict())
        if not form.is_valid():
            raise Refused(Notice.BAD_VARIANT)
        variant = form.variant
        limits.NEW_GAMES.charge(request)
    if following := actions.run_table_action(pov, action, request.searches, variant=variant):
        return go_to(request, following.get_absolute_url())
    if action is TableCommand.DECLINE:
        return go_to(request, reverse("games:tables"), done=Notice.NO_THANKS)
    if action is TableCommand.LEAVE:
        has_closed_it = pov.is_host and not game.has_begun
        done = Notice.CLOSED if has_closed_it else Notice.LEFT
        return go_to(request, reverse("games:tables"), done=done)
    stays_open = None if isinstance(action, Say | TableCommand) else SheetName.PLAYERS
    seen = Seen.parse(request.POST.get("seen", ""))
    return _answer_as_stored(request, game.pk, ScreenOptions(sheet=stays_open, seen=seen))


def _answer_as_stored(request: Request, game_id: int, options: ScreenOptions) -> HttpResponse:
    """Answer with the game as it is stored now, which may differ from what was first read."""
    pov = find_pov(request.player, game_id, request.people)
    if pov is None or pov.game.is_closed:
        return _turn_away(request, game_id, pov)
    options = options._replace(uncovered=_uncovered(request.POST, pov.game))
    return _answer(request, pov, options)


def _answer(
    request: Request, pov: PointOfView, options: ScreenOptions, current: Round | None = None
) -> HttpResponse:
    """Answer a POST with the screen for htmx, or else with a redirect that shows the same."""
    game = pov.game
    if request.htmx and game.has_begun:
        return _render(request, pov, options, current)
    if home := _result_page(request, pov):
        return go_to(request, home)
    query: dict[str, object] = {"choice": options.choice} if options.choice else {}
    if options.tip or options.sheet:
        query["show"] = options.sheet or "tip"
    if options.first_new is not None and not game.is_together:  # Ida speaks of what is new.
        query["seen"] = Seen(game.round_number, options.first_new, 0)
    if pov.is_shared and options.uncovered == pov.seat.index:
        query.update(version=game.version, hand=options.uncovered)
    return go_to(request, game.get_absolute_url(), options.notice, query=query)


def _result_page(request: Request, pov: PointOfView) -> str:
    """Return the address of a mode's own result, if the game ended after this page was drawn."""
    game, sent = pov.game, request.POST or request.GET
    if not game.ended_at or whole_number(sent, "version") in (None, game.version):
        return ""
    labels = labels_of(pov.seat)
    return labels.home if labels and labels.ends_at_home else ""


def _render(
    request: Request, pov: PointOfView, options: ScreenOptions, current: Round | None = None
) -> HttpResponse:
    if pov.game.ended_at:
        leads_home = bool(_result_page(request, pov))
        options = options._replace(origin=origin_of(request), leads_home=leads_home)
    screen = screen_of(pov, options, current)
    template = "play/game.html#swap" if request.htmx else "play/page.html"
    return render(request, template, {"screen": screen})


@require_POST
@never_cache
def start(request: Request) -> HttpResponse:
    form = MatchForm(request.POST)
    if not form.is_valid():
        return go_home(request, Notice.BAD_VARIANT if form.has_bad_variant else Notice.BAD_SETUP)
    sent = form.cleaned_data
    game = solo.deal_match(
        request.player, sent["opponents"], sent["level"], request.searches, form.variant
    )
    with transaction.atomic():  # A newcomer's first tap then waits for the disk only once.
        limits.NEW_GAMES.charge(request)
        player, remembered = ensure_player(request), form.to_remember(sent["offered"])
        solo.start_match(game, player, sent["giving_up"], sent["after"], **remembered)
    return go_to(request, game.get_absolute_url())


@require_safe
def poll(request: HttpRequest, game_id: int) -> HttpResponse:
    """Answer 204 while the revision stands, or else an empty 200, on which the page refreshes."""
    unchanged = request.META.get("QUERY_STRING") == f"revision={load_revision(game_id)}"
    headers = {"Cache-Control": "no-store", "Content-Length": "0"}
    return HttpResponse(status=204 if unchanged else 200, headers=headers)


def answer_polls_first(get_response: View) -> View:
    """Answer polls ahead of all other middleware, since they need no session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (found := _POLL_PATH.fullmatch(request.path_info)):
            return get_response(request)
        try:
            return poll(request, int(found[1]))
        except Error:  # It is not logged, as every waiting page would report it each second.
            return HttpResponse(status=503, headers={"Cache-Control": "no-store"})

    return middleware
