"""A summary opens the review of a round or a match: the best move, and what there is to learn."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.display import board, charts
from games.engine import Event, Placement, Round
from games.engine.scoring import ends_match, lead_of
from games.tables.point_of_view import viewer_at
from games.words import coaching
from games.words.names import Viewer

from . import pictures
from .lessons import Lesson, lessons_of
from .reviews import Review, accuracy, leads_of

_MOST_QUIZZES = 3  # besides a round's missed bonuses
_MOST_MARKS = 10  # rounds that are numbered on the chart


class OwnMove(NamedTuple):
    finished: Round
    move_index: int
    placement: Placement
    is_doubted: bool  # the review would rather have seen another move

    @property
    def event(self) -> Event:
        return self.finished.events[self.move_index]


def round_summary(review: Review, lessons: list[Lesson], viewer: Viewer) -> dict[str, Any]:
    """Sum up a round, with its costliest faults and every bonus that was never taken."""
    margin, quizzes = _margin(review), _quizzes(lessons)
    return {
        **_best_move(list(_own_moves(review, lessons, viewer)), review),
        "outcome": coaching.outcome(margin),
        "verdict": _verdict(lessons, min(margin, 0)),
        "accuracy": review.stored.accuracy,
        "quizzes": quizzes[:_MOST_QUIZZES] + [q for q in quizzes[_MOST_QUIZZES:] if q.missed],
    }


def match_summary(reviews: Sequence[Review]) -> dict[str, Any]:
    """Sum up a match as far as it has come, and chart the lead."""
    lessons: list[Lesson] = []
    moves: list[OwnMove] = []
    leads: list[int] = []
    starts = {}  # where each round begins in `leads`
    for each in reviews:
        seat, number = each.stored.seat, each.stored.round.number
        viewer = viewer_at(seat, number)
        of_round = lessons_of(each, viewer)
        lessons += of_round
        moves += _own_moves(each, of_round, viewer)
        starts[number] = len(leads)
        leads += leads_of(each.finished, seat.index, in_the_match=True)
    last = reviews[-1].finished
    is_over = ends_match(last.totals, last.target)
    return {
        **_best_move(moves, reviews[-1]),
        "outcome": coaching.outcome(leads[-1]) if is_over else coaching.MATCH_SO_FAR,
        "verdict": _verdict(lessons, min(leads[-1], 0) if is_over else 0),
        "accuracy": accuracy([each.grade for each in lessons]),
        "quizzes": _quizzes(lessons)[:_MOST_QUIZZES],
        "chart": _chart(leads, starts),
        "rounds": [(r.stored.round.number, _margin(r), r.stored.accuracy) for r in reviews],
    }


def _own_moves(review: Review, lessons: Sequence[Lesson], viewer: Viewer) -> Iterator[OwnMove]:
    """Yield the player's placements, without those that another made from the same seat."""
    doubted = {each.move_index for each in lessons if each.is_doubted}
    for index, (seat, move, _, _) in enumerate(review.finished.events):
        if isinstance(move, Placement) and seat == viewer.at(index).seat:
            yield OwnMove(review.finished, index, move, index in doubted)


def _best_move(moves: Sequence[OwnMove], last: Review) -> dict[str, str]:
    """Show the move that scored most of those that are not doubted, or else the last table."""
    sound = (each for each in moves if not each.is_doubted)
    best = max(sound, key=lambda each: each.event.points, default=None)
    if best is None:
        table = SafeString(board.picture(last.finished.view(last.stored.seat.index)))
        return {"picture": table, "best_move": "" if moves else coaching.NO_PLACEMENT}
    before = best.finished.after(best.move_index).position.table
    return {
        "picture": pictures.triumph(before, best.placement, best.event),
        "best_move": coaching.best_move(best.placement, best.event, is_opening=not before.tiles),
    }


def _verdict(lessons: Sequence[Lesson], loss: int) -> str:
    """Judge the choices as a whole. Luck is counted only for a `loss`, which is negative."""
    cost = sum(each.cost for each in lessons if each.is_fault)
    # A missed bonus has no cost, but it would belie both "no faults" and "only bad luck".
    if not cost and any(each.is_quiz for each in lessons):
        return ""
    praise = coaching.NO_FAULTS if lessons and not cost else ""
    return f"{praise} {coaching.luck_and_choices(loss, cost) if loss else ''}".strip()


def _quizzes(lessons: Sequence[Lesson]) -> list[Lesson]:
    """List the faults, the costliest first, and then the bonuses that only hindsight shows."""
    quizzes = (each for each in lessons if each.is_quiz)
    return sorted(quizzes, key=lambda each: -each.cost if each.is_fault else 0)


def _margin(review: Review) -> int:
    return lead_of(review.finished.scores, review.stored.seat.index)


def _chart(leads: list[int], starts: dict[int, int]) -> SafeString:
    numbered = list(starts.items())[:: ceil(len(starts) / _MOST_MARKS)]
    marks = {start: str(number) for number, start in numbered}
    return SafeString(charts.lead_line(leads, marks, (), "kampen"))
