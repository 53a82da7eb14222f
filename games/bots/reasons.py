"""A reason says why one placement beats another, as a fact that the engine can confirm.

Several facts often hold. The forecasts tell where the points are won, and so which fact to give.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from games.engine import Placement, SeatView
from games.engine.scoring import NO_BONUS, Bonus
from games.engine.tiles import SUM, tile_set

from .inference import chance_of_holding, infer_hands
from .network import PARTNERS
from .outlook import Aftermath, Prize, offers, variety, worth
from .playout import Forecast, Source

LEAST_SHARE = 0.25  # of the difference between two moves, for a source to count as its cause
NOTABLE_CHANCE = 0.01  # a smaller difference between two chances is not worth a sentence
AWKWARD_SHARE = 0.8  # of the tiles that the rival's can lie against
NOTABLE_WEIGHT = 3  # points between two tiles


class Merit(StrEnum):
    """Each is said of a move beside its rival. `shown` holds the placements that are named."""

    BONUS = "bonus"  # it makes `bonus`
    GOES_OUT = "goes_out"
    MORE_POINTS = "more_points"  # the `amount` that it gains at once is most of the difference
    SETS_UP = "sets_up"  # it opens `bonus` to a tile in hand
    KEEPS_BONUS = "keeps_bonus"  # the rival spoils `bonus` for a tile in hand
    PLANS = "plans"  # two tiles in hand then make `bonus`
    INVITES = "invites"  # `amount` unseen tiles would then open a bonus to the hand, which is more
    OPENS_NOTHING = "opens_nothing"  # the rival opens `bonus` to an unseen tile, and it opens none
    BLOCKS = "blocks"  # it spoils `bonus` for an unseen tile, and the rival leaves it open
    LESS_DANGER = "less_danger"  # the rival leaves more ways, one tile short, to their bonuses
    SHUTS_OUT = "shuts_out"  # `amount` of the next player's tiles are then known not to fit
    FEWER_REPLIES = "fewer_replies"  # `amount` unseen tiles then fit, which is fewer
    STAYS_TIGHT = "stays_tight"  # a second own move leaves `amount` unseen tiles a fit: fewer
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


class Reason(NamedTuple):
    merit: Merit
    bonus: Bonus = NO_BONUS
    amount: int = 0
    shown: tuple[Placement, ...] = ()

    @property
    def shows_the_rival(self) -> bool:
        """Whether `shown` follows the rival. Otherwise it follows the move."""
        return self.merit in _FAULTS_OF_THE_RIVAL


def plain_reason(view: SeatView, move: Placement) -> Reason | None:
    """One that needs no rival."""
    bonus = view.bonus(move)
    if bonus.is_shape and bonus.points:
        return Reason(Merit.BONUS, bonus)
    return Reason(Merit.GOES_OUT) if view.hand.bit_count() == 1 else None


def reason_for(
    view: SeatView,
    move: Placement,
    rival: Placement,
    forecasts: tuple[Forecast, Forecast] | None = None,
) -> Reason:
    """Without the two moves' forecasts, it is the first fact that holds."""
    if view.bonus(move).points > view.bonus(rival).points:
        return Reason(Merit.BONUS, view.bonus(move))
    next_hand = infer_hands(view)[(view.seat + 1) % view.players]
    pair = Aftermath(view, move, next_hand), Aftermath(view, rival, next_hand)
    if forecasts:
        reasons = _by_cause(*pair, *forecasts)
    else:
        reasons = (reason for facts in _AT_A_GLANCE for reason in facts(*pair))
    return next(reasons, Reason(Merit.NONE))


def _by_cause(good: Aftermath, bad: Aftermath, hope: Forecast, fear: Forecast) -> Iterator[Reason]:
    gains = {each: hope.sources[each] - fear.sources[each] for each in Source}
    whole = sum(gains.values())
    at_once = good.view.points(good.move) - good.view.points(bad.move)
    if at_once > 0 and 2 * at_once >= whole:
        yield Reason(Merit.MORE_POINTS, amount=at_once)
    for source in sorted(gains, key=lambda each: -gains[each]):
        if gains[source] > max(LEAST_SHARE * whole, 0):
            if hope.line and fear.line:
                yield from _at_best_play(source, good.view, hope.line, fear.line)
            for facts in _EXPLAINED_BY[source]:
                yield from facts(good, bad)


def _new(some: list[Prize], others: list[Prize]) -> list[Prize]:
    return [each for each in some if each not in others]


def _own_bonuses(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    view = good.view
    taken = view.bonus(bad.move).points - view.bonus(good.move).points
    if worth(good.own_offers) <= worth(bad.own_offers) + taken:
        return
    before = offers(view.table, view.hand)
    anyway = {(bad.move,), *(each.line for each in bad.own_offers)}
    for offer in good.own_offers:
        if offer.line not in anyway:
            merit = Merit.KEEPS_BONUS if offer in before else Merit.SETS_UP
            yield Reason(merit, offer.bonus, shown=offer.line)


def _bonuses_to_come(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    if worth(good.plans + good.own_offers) > worth(bad.plans + bad.own_offers):
        for bonus, line in good.plans[:1]:
            yield Reason(Merit.PLANS, bonus, shown=line)
    more, fewer = ({offer.line[0].tile for offer in each.invitations} for each in (good, bad))
    if len(more) > len(fewer):
        bonus, line = next(each for each in good.invitations if each.line[0].tile not in fewer)
        yield Reason(Merit.INVITES, bonus, len(more), line)


def _their_bonuses(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    before = offers(good.view.table, good.view.unseen)
    for offer in _new(bad.threats, good.threats):
        if offer in before:
            if all(each.line != offer.line for each in good.threats):
                yield Reason(Merit.BLOCKS, offer.bonus, shown=offer.line)
        elif all(each.bonus.bridge != offer.bonus.bridge for each in _new(good.threats, before)):
            yield Reason(Merit.OPENS_NOTHING, offer.bonus, shown=offer.line)


def _their_bonuses_to_come(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    if len(good.dangers) < len(bad.dangers) and worth(good.threats) <= worth(bad.threats):
        bonus, line = _new(bad.dangers, good.dangers)[0]
        yield Reason(Merit.LESS_DANGER, bonus, shown=line)


def _their_fits(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    view, let_in = good.view, bad.replies & ~good.replies
    has_missed = any(
        not isinstance(event.move, Placement) and event.seat == (view.seat + 1) % view.players
        for event in view.events
    )
    if has_missed and good.shut_out > bad.shut_out:
        yield Reason(Merit.SHUTS_OUT, amount=good.shut_out, shown=bad.one_slot_each(let_in))
    low, high = (chance_of_holding(each.next_hand, each.fitting) for each in (good, bad))
    if good.replies.bit_count() < bad.replies.bit_count() and high - low > NOTABLE_CHANCE:
        shown = bad.one_slot_each(let_in)
        yield Reason(Merit.FEWER_REPLIES, amount=good.replies.bit_count(), shown=shown)
    if good.quietest and bad.quietest and good.quietest[0] < bad.quietest[0]:
        yield Reason(Merit.STAYS_TIGHT, amount=good.quietest[0], shown=good.quietest[1:])


def _own_fits(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    if len(good.playable) > len(bad.playable):
        merit = Merit.MORE_TO_PLAY if bad.playable else Merit.KEEPS_A_FIT
        yield Reason(merit, amount=len(good.playable), shown=good.playable)
    if len(good.run) > len(bad.run):
        yield Reason(Merit.LONGER_RUN, amount=len(good.run), shown=good.run)
    if len(good.reserved) > len(bad.reserved):
        safe_anyway = tile_set(each.tile for each in bad.reserved)
        gained = next(each for each in good.reserved if not safe_anyway >> each.tile & 1)
        yield Reason(Merit.RESERVES, shown=(gained,))


def _tiles_kept(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    laid, kept = good.move.tile, bad.move.tile
    if not bad.fitting >> laid & 1 and good.fitting >> kept & 1:
        yield Reason(Merit.CAN_WAIT, shown=good.one_slot_each(1 << kept))
    few, many = ((PARTNERS[each] & good.view.table.unlaid).bit_count() for each in (laid, kept))
    if few <= AWKWARD_SHARE * many and few < many:
        yield Reason(Merit.AWKWARD_TILE, amount=few)
    if len(good.helpers) > len(bad.helpers):
        example = next(line for tile, line in good.helpers.items() if tile not in bad.helpers)
        yield Reason(Merit.MORE_WAYS_IN, amount=len(good.helpers), shown=example)
    if variety(good.hand) > variety(bad.hand):
        yield Reason(Merit.MORE_EDGES, amount=variety(good.hand))


def _own_weight(good: Aftermath, bad: Aftermath) -> Iterator[Reason]:
    lighter = SUM[good.move.tile] - SUM[bad.move.tile]
    if lighter >= NOTABLE_WEIGHT:
        yield Reason(Merit.LIGHTER_HAND, amount=lighter)


def _at_best_play(
    source: Source, view: SeatView, good: tuple[Placement, ...], bad: tuple[Placement, ...]
) -> Iterator[Reason]:
    """Of two lines that run to the round's end."""
    laid, instead = (tile_set(each.tile for each in line) for line in (good, bad))
    if source is Source.OWN_BONUSES:
        made, others = (_own_bonuses_in(view, line) for line in (good, bad))
        if worth(made) > worth(others) and (later := [each for each in made if each.line[1:]]):
            yield Reason(Merit.LATER_BONUS, max(later).bonus, shown=max(later).line[1:])
    elif source is not Source.THEIR_BONUSES:
        if not view.hand & ~laid and view.hand & ~instead:
            yield Reason(Merit.OUT_FIRST, shown=good[1:])
        if not view.unseen & ~instead and view.unseen & ~laid:
            yield Reason(Merit.HOLDS_BACK, shown=bad[1:])


def _own_bonuses_in(view: SeatView, line: tuple[Placement, ...]) -> list[Prize]:
    table, made = view.table.copy(), []
    for index, move in enumerate(line):
        if view.hand >> move.tile & 1 and (bonus := table.bonus(move.cell)).points:
            made.append(Prize(bonus, line[: index + 1]))
        table.lay(move.tile, move.cell)
    return made


_Facts = Callable[[Aftermath, Aftermath], Iterator[Reason]]
_AT_A_GLANCE: tuple[_Facts, ...] = _their_bonuses, _own_bonuses, _their_fits, _own_fits, _tiles_kept
_EXPLAINED_BY: dict[Source, tuple[_Facts, ...]] = {
    Source.OWN_BONUSES: (_own_bonuses, _bonuses_to_come),
    Source.THEIR_BONUSES: (_their_bonuses, _their_bonuses_to_come),
    Source.OWN_TILES: (_own_fits, _tiles_kept),
    Source.THEIR_TILES: (_their_fits,),
    Source.ENDING: (_own_fits, _their_fits, _tiles_kept, _own_weight),
}
