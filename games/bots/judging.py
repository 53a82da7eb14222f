"""Tips, reviews and retries all ask `judge` what each placement costs, from a seat's view.

Its samples depend on the position alone, so a review always agrees with the tip that was given.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine import Placement, Round, SeatView

from .evaluation import CURRENT
from .inference import sample_positions
from .playout import Forecast, forecast_by_playouts, forecast_endgame, hands_are_known
from .reasons import Reason, reason_for
from .search import mean_gap

# This is stored with each review. Raise the number when the method changes.
VERSION = f"3/{CURRENT.version}"

_PLAYOUTS = 720  # shared among the candidates
_FEWEST_SAMPLES, _MOST_SAMPLES = 72, 200
_DISCOUNT = 1.5  # standard errors off each cost, since noise makes the best look too good


class Judgement(NamedTuple):
    view: SeatView
    costs: dict[Placement, int]  # the points that each loses to the best, which comes first
    forecasts: dict[Placement, Forecast]

    @property
    def best(self) -> Placement:
        return next(iter(self.costs))

    def reason_against(self, rival: Placement) -> Reason:
        forecasts = self.forecasts[self.best], self.forecasts[rival]
        return reason_for(self.view, self.best, rival, forecasts)


def judge(view: SeatView) -> Judgement:
    forecasts = _forecasts(view)
    best = max(advisable(view), key=lambda each: sum(forecasts[each].leads))
    gaps = {each: mean_gap(forecasts[best].leads, forecasts[each].leads) for each in forecasts}
    lost = {each: max(round(gap - _DISCOUNT * error), 0) for each, (gap, error) in gaps.items()}
    ranked = sorted(lost, key=lambda each: (each != best, lost[each], gaps[each][0]))
    return Judgement(view, {each: lost[each] for each in ranked}, forecasts)


def advisable(view: SeatView) -> list[Placement]:
    """Return the placements to recommend to a person: those with a bonus, or else all.

    Ekspert may save a bonus for later, since nobody else holds its tile. A person may forget it.
    """
    placements = view.placements()
    return [each for each in placements if view.bonus(each).points] or placements


def _forecasts(view: SeatView) -> dict[Placement, Forecast]:
    placements = view.placements()
    if hands_are_known(view):
        return {each: forecast_endgame(view, each) for each in placements}
    count = min(max(_PLAYOUTS // len(placements), _FEWEST_SAMPLES), _MOST_SAMPLES)
    guesses = list(islice(sample_positions(view, Random(f"cost/{len(view.events)}")), count))
    return {each: forecast_by_playouts(view, each, guesses) for each in placements}


class Decision(NamedTuple):
    move_index: int
    view: SeatView
    played: Placement
    missed: Placement | None  # a bonus that was passed over for a plain tile, and never came again


def decisions(finished: Round, seat: int) -> list[Decision]:
    """Return the seat's turns that had more than one placement, apart from the opening."""
    turns = list(_placing_turns(finished, seat))
    last_chance = {
        move.tile: index
        for index, view, _ in turns
        for move in view.placements()
        if view.bonus(move).points
    }

    def missed(index: int, view: SeatView, played: Placement) -> Placement | None:
        if view.bonus(played).points:
            return None
        lost = [each for each in advisable(view) if last_chance.get(each.tile) == index]
        return max(lost, key=view.points, default=None)

    return [Decision(*turn, missed(*turn)) for turn in turns if len(turn[1].placements()) > 1]


def _placing_turns(finished: Round, seat: int) -> Iterator[tuple[int, SeatView, Placement]]:
    replayed = finished.after(0)
    for index, move in enumerate(finished.moves):
        if index and replayed.turn == seat and isinstance(move, Placement):
            yield index, replayed.view(), move
        replayed.play(move)
