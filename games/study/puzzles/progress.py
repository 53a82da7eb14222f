"""A player's results: kept, merged and exported."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Player, PuzzleResult
from games.people import players
from games.study.exercises import Trial, note_shown

Progress = PuzzleResult.Progress
Results = dict[int, Progress]  # by puzzle


def results_of(player: Player | None) -> Results:
    rows = player.puzzles.order_by("puzzle").values_list("puzzle", "outcome") if player else ()
    return {puzzle: Progress(outcome) for puzzle, outcome in rows}


def progress_in(trial: Trial) -> Progress:
    if trial.laid:
        return Progress.SHOWN if trial.is_given_up else Progress.SOLVED
    return Progress.MISSED


@transaction.atomic
def record(player: Player, puzzle: int, outcome: Progress) -> None:
    """Sending the same again changes nothing."""
    players.hold(player)
    _raise(player, puzzle, outcome, Progress.FIRST_TRY if outcome is Progress.SOLVED else outcome)


def hand_over(guest: Player, owner: Player) -> None:
    """With both locked. Where both have tried a puzzle, the better result stands."""
    for puzzle, outcome in results_of(guest).items():
        _raise(owner, puzzle, outcome, outcome)
    for shown in guest.shown_solutions.filter(day=timezone.localdate()):
        note_shown(owner, shown.address)


def _raise(player: Player, puzzle: int, outcome: Progress, if_new: Progress) -> None:
    player.puzzles.get_or_create(puzzle=puzzle, defaults={"outcome": if_new})
    player.puzzles.filter(puzzle=puzzle, outcome__lt=outcome).update(outcome=outcome)


def exported(player: Player) -> list[dict[str, Any]]:
    return [
        {"id": puzzle, "outcome": outcome.name.lower()}
        for puzzle, outcome in results_of(player).items()
    ]
