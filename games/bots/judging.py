"""Which of a player's choices were mistakes, judged on what their seat could see."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine import Placement, Round, SeatView
from games.engine.grid import Cell

from . import ekspert, endgame
from .playout import after, lead, play_on
from .sampling import samples
from .search import Gap, gap

SAMPLES = 200
SURE_AT = 2.5  # standard errors
LEAST_COST = 5  # points; a smaller loss is not worth a lesson


class Decision(NamedTuple):
    move_index: int
    view: SeatView
    played: Placement
    forgone: frozenset[Cell]  # hexagons that the player passes up here for the last time


class Mistake(NamedTuple):
    move_index: int
    better: Placement
    cost: int


def decisions(finished: Round, seat: int) -> list[Decision]:
    """The seat's real choices: turns with more than one placement, the opening aside."""
    turns = list(_placing_turns(finished, seat))
    last_chance = {
        placement.cell: index
        for index, view, _ in turns
        for placement in view.placements()
        if (bonus := view.bonus(placement)).hexagons and bonus.points
    }
    return [
        Decision(
            index,
            view,
            played,
            frozenset(cell for cell, last in last_chance.items() if last == index) - {played.cell},
        )
        for index, view, played in turns
        if len(view.placements()) > 1
    ]


def _placing_turns(finished: Round, seat: int) -> Iterator[tuple[int, SeatView, Placement]]:
    replayed = finished.after(0)
    for index, move in enumerate(finished.moves):
        if index and replayed.turn == seat and isinstance(move, Placement):
            yield index, replayed.view(), move
        replayed.play(move)


def judge(decision: Decision) -> Mistake | None:
    better = ekspert.advise(decision.view, f"judge/{decision.move_index}")
    if better == decision.played:
        return None
    cost, error = _cost(decision, better)
    if cost < max(LEAST_COST, SURE_AT * error):
        return None
    return Mistake(decision.move_index, better, round(cost))


def _cost(decision: Decision, better: Placement) -> Gap:
    """Measured on fresh samples: those that picked the better move would flatter it."""
    index, view, played, forgone = decision
    # A play-out would collect such a hexagon next turn, which this player never did.
    overlooking = view._replace(table=view.table.copy())
    overlooking.table.slots.update(dict.fromkeys(forgone, 0))
    if endgame.is_open_book(view):
        return Gap(endgame.value(view, better, lead) - endgame.value(overlooking, played, lead), 0)

    def leads(seen: SeatView, placement: Placement) -> list[float]:
        guesses = islice(samples(seen, Random(f"cost/{index}")), SAMPLES)
        return [lead(play_on(after(guess, placement)), view) for guess in guesses]

    return gap(leads(view, better), leads(overlooking, played))
