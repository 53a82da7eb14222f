"""The one judge behind Tip, reviews and retries: what each placement costs, from a seat's view.

It draws its guesses by the position alone, so a review meets the very verdict that Tip gave.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine import Placement, Round, SeatView

from . import playout
from .evaluation import CURRENT
from .inference import samples
from .playout import Forecast, played_out, searched
from .reasons import Reason, reason_for
from .search import gap

# Stored with a review. Raise the number when the method changes.
VERSION = f"3/{CURRENT.version}"

PLAYOUTS = 720  # shared among the candidates
FEWEST_SAMPLES, MOST_SAMPLES = 72, 200
DOUBT = 1.5  # standard errors taken off each cost: the leader of a noisy race is flattered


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
    gaps = {each: gap(forecasts[best].leads, forecasts[each].leads) for each in forecasts}
    lost = {each: max(round(mean - DOUBT * error), 0) for each, (mean, error) in gaps.items()}
    ranked = sorted(lost, key=lambda each: (each != best, lost[each], gaps[each].mean))
    return Judgement(view, {each: lost[each] for each in ranked}, forecasts)


def advisable(view: SeatView) -> list[Placement]:
    """For a person, only another bonus goes before a hexagon or a bridge.

    Ekspert may save one for later, since nobody else holds its tile. A person may well forget it.
    """
    placements = view.placements()
    return [each for each in placements if view.bonus(each).points] or placements


def _forecasts(view: SeatView) -> dict[Placement, Forecast]:
    placements = view.placements()
    if playout.is_open_book(view):
        return {each: searched(view, each) for each in placements}
    count = min(max(PLAYOUTS // len(placements), FEWEST_SAMPLES), MOST_SAMPLES)
    guesses = list(islice(samples(view, Random(f"cost/{len(view.events)}")), count))
    return {each: played_out(view, each, guesses) for each in placements}


class Decision(NamedTuple):
    move_index: int
    view: SeatView
    played: Placement
    missed: Placement | None  # a bonus that a plain tile went before, and that never came again


def decisions(finished: Round, seat: int) -> list[Decision]:
    """The seat's real choices: turns with more than one placement, the opening aside."""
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
