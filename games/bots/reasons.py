"""A reason says why a placement beats a rival placement, as a fact that the engine can confirm.

Several facts often hold. The forecasts tell where the points are won, and so which fact to give.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.engine import Placement, SeatView, Table
from games.engine.scoring import NO_BONUS, Bonus
from games.engine.tiles import SUM, Tile, TileSet, tile_set

from .inference import HandKnowledge, chance_of_holding, infer_hands
from .network import PARTNERS
from .outlook import variety
from .playout import Forecast, Source

_LEAST_SHARE = 0.25  # of the difference between two moves, for a source to count as its cause
_NOTABLE_CHANCE = 0.01  # a smaller difference between two chances is not worth a sentence
_AWKWARD_SHARE = 0.8  # of the tiles that the rival's can lie against
_NOTABLE_WEIGHT = 3  # points between two tiles
_LONGEST_RUN = 4  # a person plans no further, unless one more tile would empty the hand
_Line = tuple[Placement, ...]
_Forecasts = tuple[Forecast, Forecast]  # for the move, and for its rival


class Merit(StrEnum):
    """A merit is a kind of reason. The comments name the fields of `Reason` that it fills."""

    BONUS = "bonus"  # it makes `bonus`
    GOES_OUT = "goes_out"
    MORE_POINTS = "more_points"  # the `amount` that it gains at once is most of the difference
    SETS_UP = "sets_up"  # it opens `bonus` to a tile in hand
    KEEPS_BONUS = "keeps_bonus"  # the rival spoils `bonus` for a tile in hand
    PLANS = "plans"  # two tiles in hand then make `bonus`
    INVITES = "invites"  # `amount` unseen tiles would then open a bonus to the hand, which is more
    OPENS_NOTHING = "opens_nothing"  # the rival opens `bonus` to an unseen tile, and it opens none
    BLOCKS = "blocks"  # it spoils `bonus` for an unseen tile, and the rival leaves it open
    LESS_DANGER = "less_danger"  # the rival leaves more bonuses one tile away for the others
    SHUTS_OUT = "shuts_out"  # `amount` of the next player's tiles are then known not to fit
    FEWER_REPLIES = "fewer_replies"  # `amount` unseen tiles then fit, which is fewer
    STAYS_TIGHT = "stays_tight"  # after a second own move `amount` unseen tiles fit: fewer
    KEEPS_A_FIT = "keeps_a_fit"  # after the rival, no tile in hand fits
    MORE_TO_PLAY = "more_to_play"  # `amount` tiles in hand then fit, which is more
    LONGER_RUN = "longer_run"  # `amount` tiles in hand can then be laid in a row, which is more
    RESERVES = "reserves"  # more tiles in hand then have a slot that no unseen tile fits
    CAN_WAIT = "can_wait"  # the rival's tile then still fits, but not the other way round
    AWKWARD_TILE = "awkward_tile"  # its tile can lie against `amount` unlaid tiles, which is fewer
    MORE_WAYS_IN = "more_ways_in"  # `amount` unseen tiles would free a stuck own tile: more
    MORE_EDGES = "more_edges"  # the hand keeps `amount` different edges, which is more
    LIGHTER_HAND = "lighter_hand"  # by `amount` points, as the round nears its end
    OUT_FIRST = "out_first"  # at best play the seat goes out, and after the rival it does not
    HOLDS_BACK = "holds_back"  # at best play the other goes out after the rival only
    LATER_BONUS = "later_bonus"  # at best play `bonus` comes later, and less after the rival
    NONE = "none"  # no plain fact favours it


_FAULTS_OF_THE_RIVAL = {
    Merit.OPENS_NOTHING,
    Merit.BLOCKS,
    Merit.LESS_DANGER,
    Merit.SHUTS_OUT,
    Merit.FEWER_REPLIES,
    Merit.HOLDS_BACK,
}
_REASSURING = _FAULTS_OF_THE_RIVAL - {Merit.HOLDS_BACK} | {Merit.STAYS_TIGHT}


class Reason(NamedTuple):
    merit: Merit
    bonus: Bonus = NO_BONUS
    amount: int = 0
    shown: _Line = ()  # the placements that demonstrate it

    @property
    def shows_the_rival(self) -> bool:
        """Tell whether the placements in `shown` follow the rival, and not the better move."""
        return self.merit in _FAULTS_OF_THE_RIVAL

    @property
    def is_reassuring(self) -> bool:
        """Tell whether a reader would take this to mean that the move gives nothing away."""
        return self.merit in _REASSURING


def plain_reason(view: SeatView, move: Placement) -> Reason | None:
    """Return a reason that needs no rival, if the move makes a bonus or goes out."""
    bonus = view.bonus(move)
    if bonus.is_shape and bonus.points:
        return Reason(Merit.BONUS, bonus)
    return Reason(Merit.GOES_OUT) if view.hand.bit_count() == 1 else None


def reason_for(
    view: SeatView, move: Placement, rival: Placement, forecasts: _Forecasts | None = None
) -> Reason:
    """Say why `move` beats `rival`. Without forecasts, give the first fact that holds."""
    if view.bonus(move).points > view.bonus(rival).points:
        return Reason(Merit.BONUS, view.bonus(move))
    next_hand = infer_hands(view)[(view.seat + 1) % view.players]
    pair = _AfterMove(view, move, next_hand), _AfterMove(view, rival, next_hand)
    if forecasts:
        reasons = _by_source(*pair, forecasts)
    else:
        reasons = (reason for facts in _DEFAULT_FACTS for reason in facts(*pair))
    return next(reasons, Reason(Merit.NONE))


class _BonusLine(NamedTuple):
    """This is a bonus with the placements that lead to it, the last of which makes it."""

    bonus: Bonus
    line: _Line


def _open_bonuses(table: Table, tiles: TileSet) -> list[_BonusLine]:
    """Return the bonuses that one of these tiles can make at once, the largest first."""
    found = [
        _BonusLine(bonus, (table.placement(wanted.bit_length() - 1, cell),))
        for cell, wanted in table.slots.items()
        if wanted & tiles & table.unlaid and (bonus := table.bonus(cell)).points
    ]
    return sorted(found, reverse=True)


def bonus_opened(view: SeatView, move: Placement, tiles: TileSet) -> Bonus | None:
    """Return the largest bonus that one of these tiles can make after the move, but not before."""
    before = _open_bonuses(view.table, tiles)
    opened = _without(_open_bonuses(view.table_after(move), tiles), before)
    return opened[0].bonus if opened else None


def _points(some: list[_BonusLine]) -> int:
    """Add up the bonuses' points, counting only the largest for each tile."""
    return sum({each.line[-1].tile: each.bonus.points for each in sorted(some)}.values())


def _without(some: list[_BonusLine], others: list[_BonusLine]) -> list[_BonusLine]:
    return [each for each in some if each not in others]


class _AfterMove:
    """This holds what a seat can work out about the table after one of its moves."""

    def __init__(self, view: SeatView, move: Placement, next_hand: HandKnowledge) -> None:
        self.view, self.move, self.next_hand = view, move, next_hand
        self.table = view.table_after(move)
        self.hand = view.hand & self.table.unlaid
        self.fitting = self.table.fitting()
        self.own_bonuses = _open_bonuses(self.table, self.hand)
        self.threats = _open_bonuses(self.table, view.unseen)

    def one_slot_each(self, tiles: TileSet) -> _Line:
        return tuple({each.tile: each for each in self.table.placements(tiles)}.values())

    @property
    def playable(self) -> _Line:
        return self.one_slot_each(self.hand)

    @property
    def replies(self) -> TileSet:
        return self.fitting & self.view.unseen

    @property
    def reserved(self) -> _Line:
        """Return the own tiles that have a slot which no unseen tile fits, each in that slot."""
        slots, unseen = self.table.slots, self.view.unseen
        safe = (each for each in self.table.placements(self.hand) if not slots[each.cell] & unseen)
        return tuple({each.tile: each for each in safe}.values())

    @property
    def shut_out(self) -> int:
        """Count the next player's tiles that are known not to fit."""
        return sum(count for count, possible in self.next_hand if not possible & self.fitting)

    @cached_property
    def planned(self) -> list[_BonusLine]:
        """Return the bonuses that two own tiles would make together."""
        return self._opened_bonuses(self.hand, by=self.hand)

    @cached_property
    def invited(self) -> list[_BonusLine]:
        """Return the own bonuses that one unseen tile would open."""
        return self._opened_bonuses(self.hand, by=self.view.unseen)

    @cached_property
    def later_threats(self) -> list[_BonusLine]:
        """Return the bonuses that one more tile, whoever lays it, would open to an unseen tile."""
        return self._opened_bonuses(self.view.unseen, by=self.table.unlaid)

    def _opened_bonuses(self, takers: TileSet, by: TileSet) -> list[_BonusLine]:
        waiting = {each.line for each in _open_bonuses(self.table, takers)}
        found = [
            _BonusLine(bonus, (first, *line))
            for first, table in _next_tables(self.table, by)
            for bonus, line in _open_bonuses(table, takers)
            if line not in waiting
        ]
        return sorted(found, reverse=True)

    @cached_property
    def follow_up(self) -> tuple[int, Placement] | None:
        """Return the fewest unseen tiles that fit after a second own move, and that move."""
        following, unseen = _next_tables(self.table, self.hand), self.view.unseen
        counts = (((table.fitting() & unseen).bit_count(), move) for move, table in following)
        return min(counts, default=None)

    @cached_property
    def freeing_tiles(self) -> dict[Tile, _Line]:
        """Map each unseen tile that would make room for a stuck own tile to the two placements."""
        stuck = self.hand & ~self.fitting
        return {
            first.tile: (first, own)
            for first, table in _next_tables(self.table, self.view.unseen)
            for own in table.placements(stuck)
        }

    @cached_property
    def run(self) -> _Line:
        """Return the most own tiles that can be laid in a row, if nobody gets in the way."""
        size = self.hand.bit_count()
        most = size if size <= _LONGEST_RUN + 1 else _LONGEST_RUN
        return _longest_run(self.table, self.hand, most)


def _next_tables(table: Table, tiles: TileSet) -> Iterator[tuple[Placement, Table]]:
    for move in table.placements(tiles & table.unlaid):
        following = table.copy()
        following.lay(move.tile, move.cell)
        yield move, following


def _longest_run(table: Table, hand: TileSet, most: int) -> _Line:
    best: _Line = ()
    for move, following in _next_tables(table, hand) if most else ():
        best = max(best, (move, *_longest_run(following, hand, most - 1)), key=len)
        if len(best) == most:
            break
    return best


def _by_source(good: _AfterMove, bad: _AfterMove, forecasts: _Forecasts) -> Iterator[Reason]:
    """Yield the facts that hold, starting with the source where the most points are won."""
    better, worse = forecasts
    gains = {each: better.sources[each] - worse.sources[each] for each in Source}
    whole = sum(gains.values())
    at_once = good.view.points(good.move) - good.view.points(bad.move)
    if at_once > 0 and 2 * at_once >= whole:
        yield Reason(Merit.MORE_POINTS, amount=at_once)
    for source in sorted(gains, key=lambda each: -gains[each]):
        if gains[source] > max(_LEAST_SHARE * whole, 0):
            if better.line and worse.line:
                yield from _at_best_play(source, good.view, better.line, worse.line)
            for facts in _EXPLAINED_BY[source]:
                yield from facts(good, bad)


# Each function below yields the facts of one kind that favour the `good` move over the `bad`.
def _own_bonuses(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    view = good.view
    taken = view.bonus(bad.move).points - view.bonus(good.move).points
    if _points(good.own_bonuses) <= _points(bad.own_bonuses) + taken:
        return
    before = _open_bonuses(view.table, view.hand)
    anyway = {(bad.move,), *(each.line for each in bad.own_bonuses)}
    for offer in good.own_bonuses:
        if offer.line not in anyway:
            merit = Merit.KEEPS_BONUS if offer in before else Merit.SETS_UP
            yield Reason(merit, offer.bonus, shown=offer.line)


def _bonuses_to_come(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    points, instead = (_points(each.planned + each.own_bonuses) for each in (good, bad))
    if points > instead:
        for bonus, line in good.planned[:1]:
            yield Reason(Merit.PLANS, bonus, shown=line)
    more, fewer = ({offer.line[0].tile for offer in each.invited} for each in (good, bad))
    if len(more) > len(fewer):
        bonus, line = next(each for each in good.invited if each.line[0].tile not in fewer)
        yield Reason(Merit.INVITES, bonus, len(more), line)


def _their_bonuses(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    before = _open_bonuses(good.view.table, good.view.unseen)
    for offer in _without(bad.threats, good.threats):
        if offer in before:
            if all(each.line != offer.line for each in good.threats):
                yield Reason(Merit.BLOCKS, offer.bonus, shown=offer.line)
        elif all(new.bonus.bridge != offer.bonus.bridge for new in _without(good.threats, before)):
            yield Reason(Merit.OPENS_NOTHING, offer.bonus, shown=offer.line)


def _their_bonuses_to_come(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    if len(good.later_threats) >= len(bad.later_threats):
        return
    if _points(good.threats) <= _points(bad.threats):
        bonus, line = _without(bad.later_threats, good.later_threats)[0]
        yield Reason(Merit.LESS_DANGER, bonus, shown=line)


def _their_fits(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    view, let_in = good.view, bad.replies & ~good.replies
    has_missed = any(
        not isinstance(event.move, Placement) and event.seat == (view.seat + 1) % view.players
        for event in view.events
    )
    if has_missed and good.shut_out > bad.shut_out:
        yield Reason(Merit.SHUTS_OUT, amount=good.shut_out, shown=bad.one_slot_each(let_in))
    low, high = (chance_of_holding(each.next_hand, each.fitting) for each in (good, bad))
    if good.replies.bit_count() < bad.replies.bit_count() and high - low > _NOTABLE_CHANCE:
        shown = bad.one_slot_each(let_in)
        yield Reason(Merit.FEWER_REPLIES, amount=good.replies.bit_count(), shown=shown)
    if good.follow_up and bad.follow_up and good.follow_up[0] < bad.follow_up[0]:
        yield Reason(Merit.STAYS_TIGHT, amount=good.follow_up[0], shown=good.follow_up[1:])


def _own_fits(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    if len(good.playable) > len(bad.playable):
        merit = Merit.MORE_TO_PLAY if bad.playable else Merit.KEEPS_A_FIT
        yield Reason(merit, amount=len(good.playable), shown=good.playable)
    if len(good.run) > len(bad.run):
        yield Reason(Merit.LONGER_RUN, amount=len(good.run), shown=good.run)
    if len(good.reserved) > len(bad.reserved):
        safe_anyway = tile_set(each.tile for each in bad.reserved)
        gained = next(each for each in good.reserved if not safe_anyway >> each.tile & 1)
        yield Reason(Merit.RESERVES, shown=(gained,))


def _tiles_kept(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    laid, kept = good.move.tile, bad.move.tile
    if not bad.fitting >> laid & 1 and good.fitting >> kept & 1:
        yield Reason(Merit.CAN_WAIT, shown=good.one_slot_each(1 << kept))
    few, many = ((PARTNERS[each] & good.view.table.unlaid).bit_count() for each in (laid, kept))
    if few <= _AWKWARD_SHARE * many and few < many:
        yield Reason(Merit.AWKWARD_TILE, amount=few)
    more, fewer = good.freeing_tiles, bad.freeing_tiles
    if len(more) > len(fewer):
        example = next(line for tile, line in more.items() if tile not in fewer)
        yield Reason(Merit.MORE_WAYS_IN, amount=len(more), shown=example)
    if variety(good.hand) > variety(bad.hand):
        yield Reason(Merit.MORE_EDGES, amount=variety(good.hand))


def _own_weight(good: _AfterMove, bad: _AfterMove) -> Iterator[Reason]:
    lighter = SUM[good.move.tile] - SUM[bad.move.tile]
    if lighter >= _NOTABLE_WEIGHT:
        yield Reason(Merit.LIGHTER_HAND, amount=lighter)


def _at_best_play(source: Source, view: SeatView, good: _Line, bad: _Line) -> Iterator[Reason]:
    """Yield the facts that set apart two lines, both of which run to the round's end."""
    laid, instead = (tile_set(each.tile for each in line) for line in (good, bad))
    if source is Source.OWN_BONUSES:
        made, others = (_own_bonuses_in(view, line) for line in (good, bad))
        if _points(made) > _points(others) and (later := [each for each in made if each.line[1:]]):
            yield Reason(Merit.LATER_BONUS, max(later).bonus, shown=max(later).line[1:])
    elif source is not Source.THEIR_BONUSES:
        if not view.hand & ~laid and view.hand & ~instead:
            yield Reason(Merit.OUT_FIRST, shown=good[1:])
        if not view.unseen & ~instead and view.unseen & ~laid:
            yield Reason(Merit.HOLDS_BACK, shown=bad[1:])


def _own_bonuses_in(view: SeatView, line: _Line) -> list[_BonusLine]:
    table, made = view.table.copy(), []
    for index, move in enumerate(line):
        if view.hand >> move.tile & 1 and (bonus := table.bonus(move.cell)).points:
            made.append(_BonusLine(bonus, line[: index + 1]))
        table.lay(move.tile, move.cell)
    return made


_Facts = Callable[[_AfterMove, _AfterMove], Iterator[Reason]]
_DEFAULT_FACTS = _their_bonuses, _own_bonuses, _their_fits, _own_fits, _tiles_kept
_EXPLAINED_BY: dict[Source, tuple[_Facts, ...]] = {
    Source.OWN_BONUSES: (_own_bonuses, _bonuses_to_come),
    Source.THEIR_BONUSES: (_their_bonuses, _their_bonuses_to_come),
    Source.OWN_TILES: (_own_fits, _tiles_kept),
    Source.THEIR_TILES: (_their_fits,),
    Source.ENDING: (_own_fits, _their_fits, _tiles_kept, _own_weight),
}
