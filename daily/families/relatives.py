"""A day's page shows the family's boards, and each leads to that relative's own page of the day."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import attempts, clock, sharing
from games.models import Player
from games.people.middleware import Request
from games.people.players import DAILY_COMPUTER_NAMES, faces_of, load_visible_places
from games.shortcuts import go_to, origin_of, require_GET_or_POST
from games.study.stepper import Stepper

from . import boards, greetings
from .boards import Board
from .season import fold

_MOST_BOARDS = 8  # These take at most two rows on a phone.


def day_context(player: Player, day: date, *, has_finished: bool) -> dict[str, Any]:
    """Return what templates/daily/family.html shows."""
    places = load_visible_places(player)
    if all(place.player == player for place in places):
        return {}
    listed = boards.boards_on(player, day, places, has_finished=has_finished)
    has_contest = has_finished and sum(bool(each.round and each.rank) for each in listed) > 1
    best_move = boards.best_move(listed, player.pk) if has_contest else None
    if has_finished and day == clock.today():
        faces = faces_of((place.holder for place in places), DAILY_COMPUTER_NAMES)
        played = {player.pk, *(each.face.id for each in listed)}
        listed += [Board(face) for face in faces.values() if face.id not in played]
    has_others = any(each.face.id != player.pk for each in listed)
    shown, folded = fold(listed, lambda each: each.face.id == player.pk, _MOST_BOARDS)
    return {
        "has_family": True,
        "boards": shown if has_others else [],
        "more_boards": folded,
        "best_move": best_move,
        "greetings": greetings.received_for(player, day),
    }


@require_GET_or_POST
@never_cache
def round_page(request: Request, day: date, member_id: int) -> HttpResponse:
    """Show a relative's result, or a line that invites them to play. A POST greets the result."""
    player = request.player
    places = load_visible_places(player) if player else []
    face = faces_of((place.holder for place in places), DAILY_COMPUTER_NAMES).get(member_id)
    if not (player and face and clock.exists(day)):
        raise Http404
    request.refusal_url = home = reverse("daily:day", args=[day])
    if request.method == "POST":
        greetings.greet(player, member_id, day, request.POST.get("phrase", ""))
        return go_to(request, request.path)

    own = attempts.first_attempt(player, day)
    finished = own if own and own.is_finished else None
    theirs = [place for place in places if place.player_id == member_id]
    board = next(iter(boards.boards_on(player, day, theirs, has_finished=bool(finished))), None)
    if member_id == player.pk or not (board or day == clock.today()):
        return go_to(request, home)
    context: dict[str, Any] = {"day": day, "face": face, "names": [face.name], "board": board}
    context["has_finished"] = bool(finished)
    if board is None:
        context["nudge"] = sharing.nudge(face.name, origin_of(request))
        return render(request, "daily/relative.html", context)
    context |= {"phrases": greetings.PHRASES, "sent": greetings.sent(player, member_id, day)}
    if finished and board.round:
        own_round = attempts.replay(finished.seat.game)
        parting = boards.parting(own_round, board.round, face) if own_round else None
        step = request.GET.get("traek", str(parting.step if parting else 1))
        context |= {
            "parting": parting,
            "stepper": Stepper(board.round, step, boards.viewer_of(face)),
        }
    return render(request, "daily/relative.html", context)
