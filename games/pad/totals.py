"""A pad's entries are added up here, from the engine's prices.

static/pad/totals.js adds from the same price list when there is no network, and
tests/browser/test_pad_sums.py holds it to the engine and to this module.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine import Blocked, Rules
from games.engine.rules import PLAYER_COUNTS
from games.engine.scoring import (
    blocked_gains,
    ends_match,
    going_out_gains,
    opening_bonus,
    shape_bonuses,
    sole_leader,
)
from games.engine.tiles import BY_SPELLING, SUM, TILES

from .entries import ENDS, MOVES, NO_HAND, SEATS, TILE_MARKS, Entry

_PLAY = {*MOVES, *ENDS, "turn"}  # After a round's end, these begin the next.


class Prices(NamedTuple):
    """A price list has every number that a pad needs from the engine, under one set of rules."""

    tiles: dict[str, int]
    openings: dict[str, int]  # the bonus, for each tile that has one
    marks: dict[str, int]
    draw: int
    passes: dict[str, int]  # by the mark that says whether the pool is empty
    out: int
    differences: bool  # a blocked round's lightest hand counts against each other hand, not once
    draws: int  # in a turn at most
    hands: list[int]  # the tiles dealt to each, by the number of players


@lru_cache(maxsize=64)
def price_list(rules: Rules) -> Prices:
    bridge, (_, *hexagons) = shape_bonuses(rules.bridge, rules.hexagons)
    openings = {name: opening_bonus(tile, rules).points for name, tile in BY_SPELLING.items()}
    return Prices(
        tiles={name: SUM[tile] for name, tile in BY_SPELLING.items()},
        openings={name: points for name, points in openings.items() if points},
        marks={m: each.points for m, each in zip(TILE_MARKS, (bridge, *hexagons), strict=True)},
        draw=-rules.draw_cost,
        passes={"stocked": -rules.cost_of_pass(1), "empty": -rules.cost_of_pass(0)},
        out=going_out_gains(0, [0], rules)[0],
        differences=rules.blocked is Blocked.DIFFERENCES,
        draws=rules.draws_left(0, len(TILES)),
        hands=[rules.hand_size(max(n, min(PLAYER_COUNTS))) for n in range(len(SEATS) + 1)],
    )


class Line(NamedTuple):
    """A line is an entry with its points, and how they came about."""

    key: str
    entry: Entry
    points: int  # for each of `seats`
    seats: Sequence[int]
    why: str = ""  # a key in `words.PHRASES`
    figures: Sequence[int] = ()  # for that phrase


class PadRound:
    """This class scores one round. It counts hands and the pool, but refuses no entry."""

    def __init__(self, rules: Rules, players: Sequence[int]) -> None:
        self.rules, self.prices = rules, price_list(rules)
        self.lines: list[Line] = []
        self.scores = [0] * len(SEATS)
        self.turn: int | None = None  # None until someone opens, and after the end
        self._follows: int | None = None  # whom the turn has just passed on from
        self.has_begun = self.has_ended = False
        self.laid: list[str] = []
        self.draws = 0  # in this turn
        self.passes = 0  # in a row, with nothing laid or drawn between them
        self._deal(players)

    def _deal(self, players: Sequence[int]) -> None:
        hand = self.prices.hands[len(players)]
        self.dealt, self.playing = list(players), list(players)
        self.hand_sizes = [hand] * len(SEATS)
        self.pool_size = len(TILES) - hand * len(players)

    def seat(self, present: Sequence[int]) -> None:
        """Follow who is at the table. Once the round has begun, a newcomer waits for the next."""
        if self.has_ended:
            return
        earlier = self.playing
        if self.has_begun:
            self.playing = [seat for seat in present if seat in self.dealt]
        else:
            self._deal(present)
        if self._follows in self.playing:
            self.turn = _next_seat(self._follows, self.playing)
        elif self.turn is not None and self.turn not in self.playing:
            self._give_turn(_next_seat(self.turn, earlier) if self.has_begun else None)

    @property
    def pool(self) -> str:
        return "stocked" if self.pool_size else "empty"

    def enter(self, key: str, entry: Entry) -> None:
        if entry.kind == "turn":
            return self._give_turn(entry.seat)
        if entry.seat is None:
            line = self._block(key, entry)
        else:
            line = self._line_of(key, entry, entry.seat)
        for seat in line.seats:
            self.scores[seat] += line.points
        self.lines.append(line)
        self.has_begun |= entry.kind != "adjust"
        if entry.kind in ENDS:
            self.turn, self.has_ended = None, True
        return None

    def _line_of(self, key: str, entry: Entry, seat: int) -> Line:
        if entry.kind == "tile":
            points, why, *figures = self._lay(seat, *entry.details)
        elif entry.kind == "draw":
            points, why, *figures = self._draw(seat)
        elif entry.kind == "pass":
            points, why, *figures = self._pass(seat, *entry.details)
        elif entry.kind == "out":
            others = [held for each, held in _hand_sums(entry.details).items() if each != seat]
            points = going_out_gains(0, [0, *others], self.rules)[0]
            why, figures = "others", [self.prices.out, sum(others)]
        else:
            points, why, figures = int(entry.details[0]), "", []
        return Line(key, entry, points, [seat], why, figures)

    def _give_turn(self, seat: int | None) -> None:
        self._follows = None
        if seat != self.turn:
            self.turn, self.draws = seat, 0

    def _end_turn(self, seat: int, passes: int) -> None:
        self.turn, self.draws, self.passes = _next_seat(seat, self.playing), 0, passes
        self._follows = seat

    def _lay(self, seat: int, tile: str, mark: str = "") -> tuple[int, str, int, int]:
        if self.laid:
            bonus, why = self.prices.marks.get(mark, 0), mark
        else:
            bonus = self.prices.openings.get(tile, 0)
            why = "opening" if bonus else "first"
        self.laid.append(tile)
        self.hand_sizes[seat] -= 1
        self._end_turn(seat, 0)
        return self.prices.tiles[tile] + bonus, why, self.prices.tiles[tile], bonus

    def _draw(self, seat: int) -> tuple[int, str, int]:
        self._give_turn(seat)
        self.hand_sizes[seat] += 1
        self.pool_size = max(self.pool_size - 1, 0)
        self.draws, self.passes = self.draws + 1, 0
        return self.prices.draw, "again" if self.draws > 1 else "", self.draws

    def _pass(self, seat: int, mark: str = "") -> tuple[int, str]:
        if mark:  # The players know better than the count if the pool is empty.
            self.pool_size = 0 if mark == "empty" else max(self.pool_size, 1)
        self._end_turn(seat, self.passes + 1)
        return self.prices.passes[self.pool], "" if self.pool_size else "empty"

    def _block(self, key: str, entry: Entry) -> Line:
        sums = _hand_sums(entry.details)
        gains = blocked_gains([*sums.values()], self.rules) if len(sums) > 1 else [0] * len(sums)
        seats = [seat for seat, gain in zip(sums, gains, strict=True) if gain]
        return Line(key, entry, max(gains, default=0), seats, "lightest" if seats else "level")


def _next_seat(seat: int, seats: Sequence[int]) -> int | None:
    after = seats.index(seat) + 1 if seat in seats else 0
    return seats[after % len(seats)] if seats else None


def _hand_sums(hands: Sequence[str]) -> dict[int, int]:
    """Return the sum of each hand, by seat. Someone who has gone home has none."""
    return {
        seat: int(hand[1:]) if hand[0] == "=" else sum(SUM[BY_SPELLING[t]] for t in hand.split(","))
        for seat, hand in enumerate(hands)
        if hand != NO_HAND
    }


class Totals:
    """This class follows an evening's entries: who is at the table, the match and its rounds."""

    def __init__(
        self, entries: Iterable[tuple[str, Entry]], players: int, target: int | None, rules: Rules
    ) -> None:
        self.target, self.rules = target, rules
        self.order = list(range(players))  # round the table, also of those who have gone home
        self.gone: set[int] = set()
        self.earlier: list[dict[int, int]] = []  # the standing of each match before an Omkamp
        self.rounds = [PadRound(rules, self.present)]
        self.is_called_off = False
        for key, entry in entries:
            self._enter(key, entry)

    def _enter(self, key: str, entry: Entry) -> None:
        if entry.kind in _PLAY:
            self.is_called_off = False
            if self.current.has_ended:
                self.rounds.append(PadRound(self.rules, self.present))
        # An adjustment between two rounds belongs to the first, and may decide the match.
        if entry.kind in _PLAY or entry.kind == "adjust":
            self.current.enter(key, entry)
        elif entry.kind == "length":
            self._set_length(*entry.details)
        elif entry.kind == "finish":
            self.is_called_off = True
        elif entry.kind == "rematch":
            self._start_rematch()
        else:
            self._reseat(entry)

    def _set_length(self, length: str) -> None:
        # Between two rounds, "this round" is the one that is about to begin.
        if length == "round" and self.current.has_ended and not self.is_over:
            self.rounds.append(PadRound(self.rules, self.present))
        self.target, self.is_called_off = None if length == "round" else int(length), False

    def _start_rematch(self) -> None:
        if self.played:  # Two devices may both have pressed Omkamp.
            self.earlier.append(self.standing)
        self.rounds, self.is_called_off = [PadRound(self.rules, self.present)], False

    def _reseat(self, entry: Entry) -> None:
        if entry.seat is None:
            wanted = [*map(int, entry.details), *self.order]
            self.order.sort(key=wanted.index)
        elif entry.kind == "leave":
            self.gone.add(entry.seat)
        elif entry.seat in self.order:
            self.gone.discard(entry.seat)
        else:
            self.order.append(entry.seat)
        self.current.seat(self.present)

    @property
    def current(self) -> PadRound:
        return self.rounds[-1]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.gone]

    @property
    def played(self) -> list[PadRound]:
        return [each for each in self.rounds if each.lines]

    @property
    def standing(self) -> dict[int, int]:
        """Return the total of each seat that has had a part in this match, in the table's order."""
        rounds = self.played or self.rounds
        return {
            seat: sum(each.scores[seat] for each in rounds)
            for seat in self.order
            if any(seat in each.dealt or each.scores[seat] for each in rounds)
        } or dict.fromkeys(self.order, 0)

    @property
    def is_over(self) -> bool:
        """Tell whether the match has ended. People may play on after a win."""
        totals = [*self.standing.values()]
        return self.is_called_off or (self.current.has_ended and ends_match(totals, self.target))

    @property
    def wins(self) -> Counter[int]:
        """Count each seat's matches won on this pad."""
        ended = [*self.earlier, self.standing] if self.is_over else self.earlier
        return Counter(seat for seat in map(winner_of, ended) if seat is not None)

    def round_with(self, key: str) -> PadRound | None:
        return next((r for r in self.rounds if any(line.key == key for line in r.lines)), None)


def winner_of(standing: dict[int, int]) -> int | None:
    place = sole_leader([*standing.values()])
    return None if place is None else [*standing][place]


def ranked(standing: dict[int, int]) -> list[tuple[int, int]]:
    """List each seat with its total, the highest first."""
    return sorted(standing.items(), key=lambda each: -each[1])
