"""New puzzles are found in Mellem's rounds against itself. docs/puzzles.md gives the method."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots import mellem
from games.bots.inference import sample_positions
from games.bots.playout import play_on, position_after
from games.bots.reasons import Merit, reason_for
from games.display.svg import ROW_HEIGHT, TILE_WIDTH, bounds
from games.engine import Deal, Placement, Position, Round, SeatView
from games.engine.tiles import TILES

from .puzzles import Difficulty, Kind, Puzzle, final_margins

_FEWEST_CHOICES = 3  # placements; between two, a guess does too well
_LARGEST_HAND = 10  # two rows on a phone
_WIDEST_TABLE = 7 * TILE_WIDTH  # with nothing lit, a phone must show all of it at once
_TALLEST_TABLE = 7 * ROW_HEIGHT
_LARGEST_ENDGAME = 8  # tiles in both hands
_LEAST_ENDGAME_COST = 5  # points that every wrong move loses
_WIDE_MARGIN = 15  # points
_SURE_AT = 4  # standard errors
_TO_THE_END = len(TILES)
# A stage is a number of samples, and of placements played on each. The early ones only save time.
_STAGES = ((10, 4), (40, 8), (100, _TO_THE_END), (600, _TO_THE_END))
_Costs = dict[Placement, int]


def mine(kind: Kind, each: int, seed: int, known: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """Yield `each` new puzzles of every difficulty, at most one a deal, with ids after `known`."""
    measure, limits, costs_in = _METHODS[kind]
    found = Counter[Difficulty]()
    used = {puzzle.deal for puzzle in known}
    ids = count(max((puzzle.id for puzzle in known), default=0) + 1)
    deals = Random(f"puzzles/{kind}/{seed}")
    while found.total() < each * len(Difficulty):
        deal = Deal.shuffled(2, deals)
        if str(deal) in used:
            continue
        for current, view in _candidate_turns(deal):
            effort = measure(view)
            if effort is None:
                continue
            difficulty = Difficulty(1 + bisect_left(limits, effort))
            if found[difficulty] < each and (costs := costs_in(current)):
                found[difficulty] += 1
                spelled = {str(placement): cost for placement, cost in costs.items()}
                yield Puzzle(next(ids), kind, difficulty, spelled, str(deal), current.spelled())
                break


def _candidate_turns(deal: Deal) -> Iterator[tuple[Round, SeatView]]:
    """Play a round, and yield it at each turn that could be a puzzle."""
    current = Round(deal, target=None)
    while not current.end:
        if forced := current.forced_action():
            current.play(forced)
            continue
        view = current.view()
        is_small = view.hand.bit_count() <= _LARGEST_HAND
        if view.events and is_small and len(view.placements()) >= _FEWEST_CHOICES:
            yield current, view
        current.play(mellem.choose(view, ""))


def _below_best(worth: dict[Placement, int]) -> _Costs:
    best = max(worth.values())
    return {placement: best - each for placement, each in worth.items()}


def _pairs_to_check(view: SeatView) -> int | None:
    """Multiply tiles by slots. A bridge counts double, since no ring of tiles points to it."""
    bonus = view.bonus(max(view.placements(), key=view.points))
    if not bonus.is_shape or view.hand.bit_count() < _FEWEST_CHOICES:
        return None
    box = bounds(view.table.tiles)
    if box.width > _WIDEST_TABLE or box.height > _TALLEST_TABLE:
        return None
    return view.hand.bit_count() * len(view.table.slots) * (2 if bonus.bridge else 1)


def _bonus_costs(current: Round) -> _Costs | None:
    view = current.view()
    costs = _below_best({placement: view.points(placement) for placement in view.placements()})
    return costs if any(costs.values()) else None


def _tiles_left(view: SeatView) -> int | None:
    left = sum(view.hand_sizes)
    return left if not view.pool_size and left <= _LARGEST_ENDGAME else None


def _endgame_costs(current: Round) -> _Costs | None:
    costs = _below_best(final_margins(current.position))
    wrong = [cost for cost in costs.values() if cost]
    if not costs[mellem.choose(current.view(), "")] or 2 * len(wrong) < len(costs):
        return None
    return costs if min(wrong) >= _LEAST_ENDGAME_COST else None


def _placement_count(view: SeatView) -> int | None:
    """Count the placements, unless there is a bonus, which a person should simply take."""
    placements = view.placements()
    if not view.pool_size or any(view.bonus(each).is_shape for each in placements):
        return None
    return len(placements)


def _best_costs(current: Round) -> _Costs | None:
    """Return the costs only if a reason favours the answer, so that there is something to learn."""
    view = current.view()
    obvious = mellem.choose(view, "")
    costs = _sampled_costs(view, current.spelled(), obvious)
    if not costs:
        return None
    reason = reason_for(view, min(costs, key=costs.__getitem__), obvious)
    return None if reason.merit is Merit.NONE else costs


def _sampled_costs(view: SeatView, seed: str, obvious: Placement) -> _Costs | None:
    """Return what each placement loses, if one other than `obvious` leads at every stage."""
    guesses = sample_positions(view, Random(seed))
    leader = None
    for size, depth in _STAGES:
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
        if leader == obvious or min(map(fmean, losses.values())) < _WIDE_MARGIN:
            return None
    if any(fmean(each) < _SURE_AT * stdev(each) / sqrt(len(each)) for each in losses.values()):
        return None
    return {placement: round(fmean(losses.get(placement, [0]))) for placement in margins}


def _margin(guess: Position, first: Placement, depth: int) -> int:
    """Return the mover's lead after this placement and `depth` more, with both as Mellem."""
    scores = play_on(position_after(guess, first), depth).scores
    return scores[guess.turn] - scores[1 - guess.turn]


# Each kind has a measure of difficulty (None for a position of another kind), the highest measures
# that are easy and medium, and a function for the costs (None if they make no good puzzle).
_METHODS = {
    Kind.BONUS: (_pairs_to_check, (120, 240), _bonus_costs),
    Kind.ENDGAME: (_tiles_left, (4, 6), _endgame_costs),
    Kind.BEST: (_placement_count, (3, 5), _best_costs),
}
