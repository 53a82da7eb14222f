"""A score pad as plain values: its screen, its lines and its forms."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from games.display import svg
from games.display.portraits import picture
from games.engine.tiles import NUMBERS
from games.pad import wording
from games.pad.entries import PASS_MARKS, TILE_MARKS, Ended, Laid, Mark, Passed
from games.pad.forms import BLOCKED
from games.pad.store import OpenPad
from games.pad.tally import ScoredEntry, Tally
from games.words.house_rules import length_name
from games.words.terms import number, signed

from .setup import InForce, in_force

LATEST_LINES = 6
# Each mark's button: what it shows, and what it is called.
_MARKS = {
    Mark.BRIDGE: ("Bro", "Bro"),
    Mark.HEXAGON: ("Sekskant", "Sekskant"),
    Mark.TWO_HEXAGONS: ("2", "2 sekskanter"),
    Mark.THREE_HEXAGONS: ("3", "3 sekskanter"),
    Mark.POOL_STOCKED: ("Brikker i puljen", "Brikker i puljen"),
    Mark.POOL_EMPTY: ("Puljen var tom", "Puljen var tom"),
}


class Scorer(NamedTuple):
    seat: int
    name: str
    portrait: str
    total: int


class ShownLine(NamedTuple):
    key: str
    portrait: str
    deed: str
    reckoning: str
    points: str


class MarkButton(NamedTuple):
    mark: str
    text: str
    name: str
    is_pressed: bool = False


class Latest(NamedTuple):
    """The newest line, which the marks' buttons are about."""

    line: ShownLine | None = None
    marks: str = ""  # which of them it can have: "tile" or "pass"
    mark: Mark = Mark.NONE
    numbers: tuple[int, ...] = ()
    rule: str = ""  # an anchor on Regler

    @property
    def tile(self) -> str:
        return mark_safe(svg.unfinished_tile(self.numbers))

    @property
    def tile_buttons(self) -> list[MarkButton]:
        return [MarkButton(each, *_MARKS[each], each is self.mark) for each in TILE_MARKS]

    @property
    def pass_buttons(self) -> list[MarkButton]:
        return [MarkButton(each, *_MARKS[each], each is self.mark) for each in PASS_MARKS]


class Typed(NamedTuple):
    """A form's fields as they were sent, or as it begins."""

    values: Mapping[str, Any]
    errors: Mapping[str, str] = {}


class Heading(NamedTuple):
    """What all of a pad's pages show."""

    id: int
    scorers: list[Scorer]
    length: str
    in_force: InForce | None
    pool_matters: bool  # to the cost of a pass

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.scorers]


class PadScreen(NamedTuple):
    panel: str  # the one on show: "keys", "opener", "over", "end" or "adjust"
    resting_panel: str  # the one that a form goes back to
    turn: Scorer | None
    round_number: int  # of the round that the next tile belongs to
    is_opening: bool
    digits: str  # of the tile that is being entered
    latest: Latest
    lines: list[ShownLine]
    hint: wording.Hint
    draw_cost: str
    pass_cost: str
    out: str  # the likeliest answer to who went out
    outcome: str
    winner: Scorer | None
    ranking: list[Scorer]

    @property
    def tile(self) -> str:
        return mark_safe(svg.unfinished_tile(tuple(map(int, self.digits))))


def heading(opened: OpenPad, tally: Tally) -> Heading:
    variant = opened.pad.variant
    scorers = [
        Scorer(seat.number, seat.shown_name, mark_safe(picture(seat.portrait)), total)
        for seat, total in zip(opened.seats, tally.totals, strict=True)
    ]
    pool_matters = variant.rules.pass_cost != variant.rules.empty_pass_cost
    length = length_name(variant.target)
    return Heading(opened.pad.pk, scorers, length, in_force(variant), pool_matters)


def shown(line: ScoredEntry, head: Heading) -> ShownLine:
    names, seat = head.names, line.entry.seat
    face = "" if seat is None else head.scorers[seat].portrait
    told = wording.deed(line.entry, names), wording.reckoning(line, names)
    return ShownLine(line.key, face, *told, signed(line.points))


def pad_screen(
    opened: OpenPad, tally: Tally, head: Heading, panel: str = "", digits: str = ""
) -> PadScreen:
    now, names = tally.current, head.names
    lines = tally.latest_lines(LATEST_LINES)
    resting = "over" if tally.is_over else "opener" if now.turn is None else "keys"
    hint = wording.suggestion(tally, names)
    change = opened.journal.changed
    # A correction of the newest line shows in that line.
    if change and (change.is_undone or change.key not in [line.key for line in lines[:1]]):
        hint = wording.Hint(wording.confirmation(change, names), hint.suggests)
    return PadScreen(
        panel=panel if panel in ("end", "adjust", "opener") else resting,
        resting_panel=resting,
        turn=None if now.turn is None else head.scorers[now.turn],
        round_number=len(tally.rounds) + now.has_ended,
        is_opening=now.has_ended or not now.laid,
        digits=digits,
        latest=_latest(lines[0], head) if lines else Latest(),
        lines=[shown(line, head) for line in lines],
        hint=hint,
        draw_cost=number(-now.rules.draw_cost),
        pass_cost=number(-now.rules.cost_of_pass(now.pool_size)),
        out=_likeliest_out(now.lines),
        outcome=wording.outcome(tally.winner, tally.target, names) if tally.is_over else "",
        winner=None if tally.winner is None else head.scorers[tally.winner],
        ranking=sorted(head.scorers, key=lambda each: -each.total) if tally.is_over else [],
    )


def _latest(line: ScoredEntry, head: Heading) -> Latest:
    told = shown(line, head)
    match line.entry:
        case Laid(_, tile) if line.is_opening:
            return Latest(told, numbers=NUMBERS[tile])
        case Laid(_, tile, mark):
            return Latest(told, "tile", mark, NUMBERS[tile], "bro" * (mark is Mark.BRIDGE))
        case Passed():
            return Latest(told, "pass", PASS_MARKS[line.pool_was_empty])
        case Ended(None):
            return Latest(told, rule="laast")
    return Latest(told)


def _likeliest_out(lines: list[ScoredEntry]) -> str:
    for line in reversed(lines):
        if isinstance(line.entry, Laid | Passed):
            return str(line.entry.seat) if isinstance(line.entry, Laid) else BLOCKED
    return ""


class HeldRow(NamedTuple):
    """A player's row in the form that ends a round."""

    scorer: Scorer
    tiles: str
    total: str
    error: str


def hands(head: Heading, typed: Typed) -> list[HeldRow]:
    rows = []
    for each in head.scorers:
        tiles, total = f"tiles{each.seat}", f"sum{each.seat}"
        error = typed.errors.get(tiles) or typed.errors.get(total, "")
        rows.append(HeldRow(each, typed.values.get(tiles, ""), typed.values.get(total, ""), error))
    return rows
