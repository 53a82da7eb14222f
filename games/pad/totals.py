"""A pad's entries are added up here, with the engine's own scoring."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Rules
from games.engine.scoring import (
    NO_BONUS,
    Bonus,
    blocked_gains,
    ends_match,
    going_out_gains,
    opening_bonus,
    shape_bonuses,
    sole_leader,
)
from games.engine.tiles import SUM, TILES, TileSet

from .entries import TILE_MARKS, Adjusted, Drew, Ended, Entry, GivenTurn, Laid, Mark, Passed


class ScoredEntry(NamedTuple):
    """A scored entry is one line on the pad: an entry, its points and how they came about."""

    key: str
    entry: Entry
    points: int  # for its seat; in a blocked round, for each of the lightest hands
    bonus: Bonus = NO_BONUS
    is_opening: bool = False
    is_repeat: bool = False  # the tile has been entered before in this round
    draws: int = 0  # in the turn so far, including this one
    pool_was_empty: bool = False
    gainers: Sequence[int] = ()  # the seats that scored at a round's end


class PadRound:
    """This class scores one round. It counts hands and the pool, but refuses no entry."""

    def __init__(self, players: int, rules: Rules) -> None:
        self.rules = rules
        self.lines: list[ScoredEntry] = []
        self.scores = [0] * players
        self.turn: int | None = None  # None until someone opens, and after the end
        self.has_ended = False
        self.hand_sizes = [rules.hand_size(players)] * players
        self.pool_size = len(TILES) - sum(self.hand_sizes)
        self.laid: TileSet = 0
        self.draws = 0  # in this turn
        self.passes = 0  # in a row, with nothing laid or drawn between them
        bridge, (_, *hexagons) = shape_bonuses(rules.bridge, rules.hexagons)
        self._bonuses = dict(zip(TILE_MARKS, (bridge, *hexagons), strict=True))

    @property
    def pass_cost(self) -> int:
        return self.rules.cost_of_pass(self.pool_size)

    @property
    def should_pass(self) -> bool:
        """Tell whether the player in turn has drawn as many tiles as the rules allow."""
        return self.rules.draws_left(self.draws, self.pool_size) <= 0

    @property
    def seems_out(self) -> int | None:
        """Return the seat that has just laid what the count says is its last tile, if any."""
        last = self.lines[-1].entry if self.lines else None
        return last.seat if isinstance(last, Laid) and self.hand_sizes[last.seat] <= 0 else None

    @property
    def seems_blocked(self) -> bool:
        return self.passes >= len(self.scores)

    def enter(self, key: str, entry: Entry) -> None:
        if isinstance(entry, Laid):
            self._lay(key, entry)
        elif isinstance(entry, Drew):
            self._draw(key, entry)
        elif isinstance(entry, Passed):
            self._pass(key, entry)
        elif isinstance(entry, GivenTurn):
            self._give_turn(entry.seat)
        elif isinstance(entry, Adjusted):
            self._score(entry.seat, ScoredEntry(key, entry, entry.points))
        else:
            self._end(key, entry)

    def _score(self, seat: int, line: ScoredEntry) -> None:
        self.scores[seat] += line.points
        self.lines.append(line)

    def _give_turn(self, seat: int) -> None:
        if seat != self.turn:
            self.turn, self.draws = seat, 0

    def _lay(self, key: str, entry: Laid) -> None:
        seat, tile, mark = entry
        opens, is_repeat = not self.laid, bool(self.laid >> tile & 1)
        bonus = opening_bonus(tile, self.rules) if opens else self._bonuses.get(mark, NO_BONUS)
        points = SUM[tile] + bonus.points
        self._score(seat, ScoredEntry(key, entry, points, bonus, opens, is_repeat))
        self.laid |= 1 << tile
        self.hand_sizes[seat] -= 1
        self.turn, self.draws, self.passes = (seat + 1) % len(self.scores), 0, 0

    def _draw(self, key: str, entry: Drew) -> None:
        self._give_turn(entry.seat)
        self.hand_sizes[entry.seat] += 1
        self.pool_size = max(self.pool_size - 1, 0)
        self.draws, self.passes = self.draws + 1, 0
        self._score(entry.seat, ScoredEntry(key, entry, -self.rules.draw_cost, draws=self.draws))

    def _pass(self, key: str, entry: Passed) -> None:
        seat, mark = entry
        if mark is not Mark.NONE:  # The players know better than the count if the pool is empty.
            self.pool_size = 0 if mark is Mark.POOL_EMPTY else max(self.pool_size, 1)
        self._score(
            seat, ScoredEntry(key, entry, -self.pass_cost, pool_was_empty=not self.pool_size)
        )
        self.turn, self.draws, self.passes = (seat + 1) % len(self.scores), 0, self.passes + 1

    def _end(self, key: str, entry: Ended) -> None:
        sums = entry.sums
        if entry.seat is None:
            gains = blocked_gains(sums, self.rules)
        else:
            gains = going_out_gains(entry.seat, sums, self.rules)
        self.scores = [score + gain for score, gain in zip(self.scores, gains, strict=True)]
        gainers = [seat for seat, gain in enumerate(gains) if gain]
        self.lines.append(ScoredEntry(key, entry, max(gains), gainers=gainers))
        self.turn, self.has_ended = None, True


class Totals:
    """This class splits a pad's entries into rounds, and adds up each seat's points."""

    def __init__(
        self, entries: Iterable[tuple[str, Entry]], players: int, target: int | None, rules: Rules
    ) -> None:
        self.target = target
        self.rounds = [current := PadRound(players, rules)]
        for key, entry in entries:
            # An adjustment between two rounds belongs to the first, and may decide the match.
            if current.has_ended and not isinstance(entry, Adjusted):
                self.rounds.append(current := PadRound(players, rules))
            current.enter(key, entry)
        self.current = current
        self.by_seat = [
            sum(scores) for scores in zip(*(r.scores for r in self.rounds), strict=True)
        ]

    @property
    def is_over(self) -> bool:
        """Tell whether the latest round ended the match. People may play on after a win."""
        return self.current.has_ended and ends_match(self.by_seat, self.target)

    @property
    def winner(self) -> int | None:
        return sole_leader(self.by_seat) if self.is_over else None

    def latest_lines(self, count: int) -> list[ScoredEntry]:
        """Return up to `count` lines, the newest first."""
        lines: list[ScoredEntry] = []
        for each in reversed(self.rounds):
            lines += each.lines[: -count - 1 : -1]
            if len(lines) >= count:
                break
        return lines[:count]
