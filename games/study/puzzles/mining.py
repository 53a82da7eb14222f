"""Finding puzzles in Mellem's rounds against itself. docs/puzzles.md gives the method."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from games.bots import mellem
from games.bots.merits import Merit
from games.bots.reasoning import reason_for
from games.display.svg import ROW_HEIGHT, TILE_WIDTH, bounds
from games.engine import Deal, Placement, Round, SeatView

from .collection import Difficulty, Kind, Puzzle
from .long_search import clear_costs
from .perfect_play import final_margins

LEAST_CHOICE = 3  # placements; between two, a guess does too well
LARGEST_HAND = 10  # two rows on a phone
WIDEST_TABLE = 7 * TILE_WIDTH  # with nothing lit, a phone must show all of it at once
TALLEST_TABLE = 7 * ROW_HEIGHT
LARGEST_ENDGAME = 8  # tiles in both hands
LEAST_ENDGAME_COST = 5  # points that every wrong move loses

Costs = dict[Placement, int]


class _Vein(NamedTuple):
    """How one kind is found."""

    effort: Callable[[SeatView], int | None]  # None for a position of another sort
    limits: tuple[int, int]  # the most effort that is easy, and that is medium
    costs: Callable[[Round], Costs | None]  # None when the answer makes no good puzzle


def _below_best(worth: dict[Placement, int]) -> Costs:
    best = max(worth.values())
    return {placement: best - each for placement, each in worth.items()}


def _obvious(view: SeatView) -> Placement:
    move = mellem.choose(view, "")
    assert isinstance(move, Placement)
    return move


def _pairs_to_check(view: SeatView) -> int | None:
    """Tiles times slots. A bridge counts double, since no ring of tiles points to it."""
    bonus = view.bonus(max(view.placements(), key=view.points))
    if not bonus.is_shape or view.hand.bit_count() < LEAST_CHOICE:
        return None
    box = bounds(view.table.tiles)
    if box.width > WIDEST_TABLE or box.height > TALLEST_TABLE:
        return None
    return view.hand.bit_count() * len(view.table.slots) * (2 if bonus.bridge else 1)


def _bonus_costs(current: Round) -> Costs | None:
    view = current.view()
    costs = _below_best({placement: view.points(placement) for placement in view.placements()})
    return costs if any(costs.values()) else None


def _tiles_left(view: SeatView) -> int | None:
    left = sum(view.hand_sizes)
    return left if not view.pool_size and left <= LARGEST_ENDGAME else None


def _endgame_costs(current: Round) -> Costs | None:
    costs = _below_best(final_margins(current.position))
    wrong = [cost for cost in costs.values() if cost]
    if not costs[_obvious(current.view())] or 2 * len(wrong) < len(costs):
        return None
    return costs if min(wrong) >= LEAST_ENDGAME_COST else None


def _choices(view: SeatView) -> int | None:
    """With a bonus on offer a person should just take it, so those positions are left out."""
    placements = view.placements()
    if not view.pool_size or any(view.bonus(each).is_shape for each in placements):
        return None
    return len(placements)


def _best_costs(current: Round) -> Costs | None:
    """Only where a plain fact favours the answer, so that there is something to learn."""
    view = current.view()
    obvious = _obvious(view)
    costs = clear_costs(view, current.spelled(), obvious)
    if not costs:
        return None
    reason = reason_for(view, min(costs, key=costs.__getitem__), obvious)
    return None if reason.merit is Merit.NONE else costs


_VEINS = {
    Kind.BONUS: _Vein(_pairs_to_check, (120, 240), _bonus_costs),
    Kind.ENDGAME: _Vein(_tiles_left, (4, 6), _endgame_costs),
    Kind.BEST: _Vein(_choices, (3, 5), _best_costs),
}


def _real_choices(deal: Deal) -> Iterator[tuple[Round, SeatView]]:
    """Plays a round, pausing at each turn that could be a puzzle."""
    current = Round(deal, target=None)
    while not current.end:
        if forced := current.forced_action():
            current.play(forced)
            continue
        view = current.view()
        is_small = view.hand.bit_count() <= LARGEST_HAND
        if view.events and is_small and len(view.placements()) >= LEAST_CHOICE:
            yield current, view
        current.play(mellem.choose(view, ""))


def mine(kind: Kind, each: int, seed: int, known: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """`each` new puzzles of every difficulty, one a deal at most, numbered after the known."""
    vein, found = _VEINS[kind], Counter[Difficulty]()
    used = {puzzle.deal for puzzle in known}
    ids = count(max((puzzle.id for puzzle in known), default=0) + 1)
    deals = Random(f"puzzles/{kind}/{seed}")
    while found.total() < each * len(Difficulty):
        deal = Deal.shuffled(2, deals)
        if str(deal) in used:
            continue
        for current, view in _real_choices(deal):
            effort = vein.effort(view)
            if effort is None:
                continue
            difficulty = Difficulty(1 + bisect_left(vein.limits, effort))
            if found[difficulty] < each and (costs := vein.costs(current)):
                found[difficulty] += 1
                spelled = {str(placement): cost for placement, cost in costs.items()}
                yield Puzzle(next(ids), kind, difficulty, spelled, str(deal), current.spelled())
                break
