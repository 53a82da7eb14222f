"""An own mistake again: straight from its review, or later as a puzzle."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import SeatRound
from games.people import limits
from games.people.visitors import Request
from games.screen.setup import InForce, in_force
from games.study import practice
from games.study.exercises import trial_of
from games.study.retries import Retry, retry_of, uncorrected
from games.study.weaknesses import WEAKNESSES
from games.words.notices import Refused

from .exercise import Setting, Signpost, kept_trial, sent, show
from .http import go_home, go_to, shows_a_form
from .review import own_round, own_sitting


def address_as_puzzle(stored: SeatRound, move_index: int) -> str:
    where = [stored.seat.game_id, stored.round.number, stored.seat.index, move_index]
    return reverse("games:mistake", args=where)


def _in_series(address: str, kind: str) -> str:
    return address + f"?serie={kind}" * bool(kind)


def _own_retry(request: Request, game_id: int, number: int, seat: int, move: int) -> Retry:
    task = retry_of(own_round(own_sitting(request, game_id), number, seat), move)
    if task is None:
        raise Http404
    return task


def _rules(task: Retry) -> InForce | None:
    return in_force(task.stored.seat.game.variant)


def _review(task: Retry) -> str:
    stored = task.stored
    where = [stored.seat.game_id, stored.round.number, stored.seat.index]
    return f"{reverse('games:review', args=where)}?traek={task.grade.move_index}"


def _play_on(where: dict[str, int]) -> str:
    return reverse("games:play_on", kwargs=where)


@require_POST
@never_cache
def play_on(request: Request, **where: int) -> HttpResponse:
    task = _own_retry(request, **where)
    trial = trial_of(task, sent(request, "action"))
    if not (request.player and (move := trial.laid or trial.wrong)):
        return go_to(request, reverse("games:retry", kwargs=where))
    limits.NEW_GAMES.charge(request)
    try:
        game = practice.play_on(request.player, task, move, request.searches)
    except Refused as refusal:
        return go_home(request, refusal.notice)
    return go_to(request, game.get_absolute_url())


@require_safe
@never_cache
def retry(request: Request, **where: int) -> HttpResponse:
    """It keeps nothing: the review has the answer on show."""
    task = _own_retry(request, **where)
    back = Signpost("Til gennemgangen", _review(task))
    setting = Setting(
        "Prøv igen herfra",
        "Resultatet står fast",
        back,
        back,
        keeps_tries=False,
        in_force=_rules(task),
        play_on=_play_on(where),
    )
    return show(request, task, trial_of(task, sent(request, "action")), setting)


@shows_a_form
@never_cache
def mistake(request: Request, **where: int) -> HttpResponse:
    task = _own_retry(request, **where)
    player, kind = request.player, sent(request, "serie")
    kind = kind if kind in WEAKNESSES else ""
    assert player
    trial, counts = kept_trial(request, task)
    if counts and trial.is_found:
        task.mark_corrected()

    onward = back = Signpost("Alle opgaver", reverse("games:puzzles"))
    if trial.laid:
        waiting = [address_as_puzzle(*each) for each in uncorrected(player, kind)]
        if request.path in waiting:  # it was only shown: go on down the list, not round in a ring
            waiting = waiting[waiting.index(request.path) + 1 :]
        onward = Signpost("Næste opgave", _in_series(waiting[0], kind)) if waiting else back
    setting = Setting(
        "Fra dit eget spil", "", onward, back, True, kind, _rules(task), _play_on(where)
    )
    return show(request, task, trial, setting)
