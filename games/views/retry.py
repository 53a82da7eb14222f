"""An own mistake again: straight from its review, or later as a puzzle."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import SeatRound
from games.people.visitors import Request
from games.screen.setup import InForce, in_force
from games.study.exercises import trial_of
from games.study.retries import Retry, retry_of, uncorrected

from .exercise import Setting, Signpost, kept_trial, sent, show
from .http import shows_a_form
from .review import own_round, own_sitting


def address_as_puzzle(stored: SeatRound, move_index: int) -> str:
    where = [stored.seat.game_id, stored.round.number, stored.seat.index, move_index]
    return reverse("games:mistake", args=where)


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


@require_safe
@never_cache
def retry(request: Request, **where: int) -> HttpResponse:
    """It keeps nothing: the review has only just told the answer."""
    task = _own_retry(request, **where)
    back = Signpost("Til gennemgangen", _review(task))
    setting = Setting(
        "Prøv igen herfra",
        "Resultatet står fast",
        back,
        back,
        keeps_tries=False,
        in_force=_rules(task),
    )
    return show(request, task, trial_of(task, sent(request, "action")), setting)


@shows_a_form
@never_cache
def mistake(request: Request, **where: int) -> HttpResponse:
    task = _own_retry(request, **where)
    player = task.stored.seat.player
    assert player
    trial, counts = kept_trial(request, task)
    if counts and trial.is_found:
        task.mark_corrected()

    onward = back = Signpost("Alle opgaver", reverse("games:puzzles"))
    if trial.laid:
        waiting = [address_as_puzzle(*each) for each in uncorrected(player)]
        if request.path in waiting:  # it was only shown: go on down the list, not round in a ring
            waiting = waiting[waiting.index(request.path) + 1 :]
        onward = Signpost("Næste opgave", waiting[0]) if waiting else back
    setting = Setting("Fra dit eget spil", "", onward, back, in_force=_rules(task))
    return show(request, task, trial, setting)
