"""Two players becoming one: which of two first goes at a day stays."""

from collections import defaultdict
from datetime import date, datetime

from games.models import DamagedGame, Game, Player
from games.tables.store import mark_aided, save_each, update

from . import attempts
from .models import Attempt


def merge(guest: Player, owner: Player) -> list[date]:
    """In a transaction. Gives the days on which something that was played is set aside."""
    both = Attempt.objects.filter(player__in=[guest, owner], practice=False)
    twice = owner.attempts.filter(day__in=guest.attempts.values("day")).values("day")
    rivals: dict[date, list[Attempt]] = defaultdict(list)
    for attempt in attempts.locked(both.filter(day__in=twice)):
        rivals[attempt.day].append(attempt)

    set_aside = []
    for day, goes in sorted(rivals.items()):
        kept, *others = sorted(goes, key=_precedence)
        for other in others:
            _set_aside(other, kept)
            if other.set_aside:
                set_aside.append(day)
    guest.attempts.update(player=owner)
    return set_aside


def _precedence(attempt: Attempt) -> tuple[bool, bool, bool, datetime, int]:
    """The first to be finished, in time if one was, or else the first that was moved in."""
    game = attempt.seat.game
    return (
        not attempt.is_finished,
        attempt.late,
        not _is_touched(attempt),
        game.ended_at or game.started_at,
        game.pk,
    )


def _is_touched(attempt: Attempt) -> bool:
    if not attempt.is_playing:
        return attempt.is_finished
    try:
        events = attempt.seat.game.current_round().events
    except DamagedGame:
        return False
    return any(event.seat == attempt.seat.index for event in events)


def _has_helped(other: Attempt, kept: Attempt) -> bool:
    """Help that came after the kept round had ended cannot have been of use in it."""
    helped_at, ended_at = other.seat.aided_at, kept.seat.game.ended_at
    if helped_at is None or ended_at is None:
        return other.seat.aided
    return (helped_at, other.pk) < (ended_at, kept.pk)


def _set_aside(other: Attempt, kept: Attempt) -> None:
    attempts.withdraw(other)
    update(other, practice=True, set_aside=_is_touched(other))
    if _has_helped(other, kept) and not kept.seat.aided:
        attempts.withdraw(kept)
        mark_aided(kept.seat, other.seat.aided_at)
    # New versions, so that a move in flight cannot finish either on the old terms.
    games = Game.objects.filter(pk__in=[other.seat.game_id, kept.seat.game_id])
    save_each(games.filter(status=Game.Status.PLAYING))
