"""New puzzles are found in Mellem's rounds against itself. docs/puzzles.md gives the method."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots import mellem
from games.bots.inference import samples
from games.bots.mellem import highest_scoring
from games.bots.reasons import Merit, reason_for
from games.display.svg import ROW_HEIGHT, TILE_WIDTH, bounds
from games.engine import Deal, Placement, Position, Round, SeatView
from games.engine.tiles import TILES
from games.study.puzzles import Difficulty, Kind, Puzzle, final_margins

WIDE_MARGIN = 15  # points
SURE_AT = 4  # standard errors
TO_THE_END = len(TILES)
# Guesses at the hidden tiles, and placements played on each. The early stages only save time.
STAGES = ((10, 4), (40, 8), (100, TO_THE_END), (600, TO_THE_END))
LEAST_CHOICE = 3  # placements; between two, a guess does too well
LARGEST_HAND = 10  # two rows on a phone
WIDEST_TABLE = 7 * TILE_WIDTH  # with nothing lit, a phone must show all of it at once
TALLEST_TABLE = 7 * ROW_HEIGHT
LARGEST_ENDGAME = 8  # tiles in both hands
LEAST_ENDGAME_COST = 5  # points that every wrong move loses
Costs = dict[Placement, int]


def clear_costs(view: SeatView, seed: str, obvious: Placement) -> dict[Placement, int] | None:
    """What each placement loses, if one other than `obvious` leads at every stage."""
    guesses = samples(view, Random(seed))
    leader = None
    for size, depth in STAGES:
        fresh = list(islice(guesses, size))
        margins = {
            placement: [_margin(guess, placement, depth) for guess in fresh]
            for placement in view.placements()
        }
        leader = leader or max(margins, key=lambda placement: sum(margins[placement]))
        losses = {
            placement: [best - own for best, own in zip(margins[leader], results, strict=True)]
            for placement, results in margins.items()
            if placement != leader
        }
        if leader == obvious or min(map(fmean, losses.values())) < WIDE_MARGIN:
            return None
    if any(fmean(each) < SURE_AT * stdev(each) / sqrt(len(each)) for each in losses.values()):
        return None
    return {placement: round(fmean(losses.get(placement, [0]))) for placement in margins}


def _margin(guess: Position, first: Placement, depth: int) -> int:
    """The mover's lead after this placement and `depth` more, in which both play as Mellem."""
    position, seat = guess.copy(), guess.turn
    position.place(first.tile, first.cell)
    while depth and not position.end:
        if best := highest_scoring(position.table, position.hands[position.turn]):
            position.place(*best)
            depth -= 1
        else:
            position.draw_until_fit()
    return position.scores[seat] - position.scores[1 - seat]


class _Recipe(NamedTuple):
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


_RECIPES = {
    Kind.BONUS: _Recipe(_pairs_to_check, (120, 240), _bonus_costs),
    Kind.ENDGAME: _Recipe(_tiles_left, (4, 6), _endgame_costs),
    Kind.BEST: _Recipe(_choices, (3, 5), _best_costs),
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
    vein, found = _RECIPES[kind], Counter[Difficulty]()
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
