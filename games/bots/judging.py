"""What each of a player's choices cost, judged on what their seat could see."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine import Placement, Round, SeatView
from games.engine.grid import Cell

from . import endgame
from .ekspert import advisable
from .playout import after, lead, play_on
from .sampling import samples
from .search import gap

PLAYOUTS = 720  # shared among the candidates
FEWEST_SAMPLES, MOST_SAMPLES = 72, 200
DOUBT = 1.5  # standard errors taken off each cost: the leader of a noisy race is flattered


class Decision(NamedTuple):
    move_index: int
    view: SeatView
    played: Placement
    forgone: frozenset[Cell]  # bonuses that the player passes up here for the last time


def decisions(finished: Round, seat: int) -> list[Decision]:
    """The seat's real choices: turns with more than one placement, the opening aside."""
    turns = list(_placing_turns(finished, seat))
    last_chance = {
        placement.cell: index
        for index, view, _ in turns
        for placement in view.placements()
        if view.bonus(placement).points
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


def costs(decision: Decision) -> dict[Placement, int]:
    """The points that each placement loses to the best one, which comes first."""
    results = _results(decision)
    best = max(advisable(decision.view), key=lambda each: sum(results[each]))
    gaps = {each: gap(results[best], results[each]) for each in results}
    lost = {each: max(round(mean - DOUBT * error), 0) for each, (mean, error) in gaps.items()}
    ranked = sorted(lost, key=lambda each: (each != best, lost[each], gaps[each].mean))
    return {each: lost[each] for each in ranked}


def _results(decision: Decision) -> dict[Placement, list[float]]:
    """Each placement's lead after play-outs, all on the same guesses at the hidden tiles."""
    index, view, _, forgone = decision
    # A play-out would collect a waiting bonus next turn, which this player never did.
    overlooked = view.table.copy()
    overlooked.slots.update(dict.fromkeys(forgone, 0))
    tables = {
        each: view.table if each.cell in forgone else overlooked for each in view.placements()
    }
    if endgame.is_open_book(view):
        return {
            each: [endgame.value(view._replace(table=table), each, lead)]
            for each, table in tables.items()
        }
    count = min(max(PLAYOUTS // len(tables), FEWEST_SAMPLES), MOST_SAMPLES)
    guesses = list(islice(samples(view, Random(f"cost/{index}")), count))
    return {
        each: [lead(play_on(after(replace(guess, table=table), each)), view) for guess in guesses]
        for each, table in tables.items()
    }
