"""A pad is turned into plain values and Danish sentences here, for its screen and for lists."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.safestring import mark_safe

from games.display import svg
from games.display.portraits import picture
from games.engine.scoring import sole_leader
from games.engine.tiles import NUMBERS, SUM
from games.models import Player
from games.variants import HouseRules, in_force
from games.words.house_rules import contest, length_name
from games.words.terms import a_bonus, listed, number, signed, tile_name

from .entries import (
    PASS_MARKS,
    TILE_MARKS,
    Adjusted,
    Change,
    Drew,
    Ended,
    Entry,
    GivenTurn,
    Laid,
    Mark,
    Passed,
)
from .forms import BLOCKED
from .models import Pad
from .store import LoadedPad
from .totals import ScoredEntry, Totals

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


class Hint(NamedTuple):
    text: str = ""
    suggests: str = ""  # the button to light: "pass" or "end"
    rule: str = ""  # an anchor on Regler


def description(entry: Entry, names: Sequence[str]) -> str:
    if entry.seat is None:
        return "Spillet blev låst"
    name = names[entry.seat]
    match entry:
        case Laid(_, tile):
            return f"{name} lagde {tile_name(tile)}"
        case Drew():
            return f"{name} trak en brik"
        case Passed():
            return f"{name} meldte pas"
        case GivenTurn():
            return f"{name} fik turen"
        case Adjusted():
            return f"{name} fik en justering"
    return f"{name} lagde sin sidste brik"


def breakdown(line: ScoredEntry, names: Sequence[str]) -> str:
    """How a line's points came about, where that is not plain."""
    match line.entry:
        case Laid(_, tile) if line.bonus.points or line.bonus.is_shape:
            reason = "at åbne" if line.is_opening else a_bonus(line.bonus)
            return f"{SUM[tile]} + {line.bonus.points} for {reason}"
        case Laid() if line.is_opening:
            return "Rundens første brik"
        case Drew() if line.draws > 1:
            return f"{line.draws}. gang i denne tur"
        case Passed() if line.pool_was_empty:
            return "Puljen var tom"
        case Ended(None) if line.gainers:
            return f"Letteste hånd: {listed([names[seat] for seat in line.gainers])}"
        case Ended(None):
            return "Ingen hånd var lettere end de andre"
        case Ended() as ended:
            held = sum(ended.sums)
            return f"{line.points - held} + {held} for de andres brikker"
    return ""


def confirmation(change: Change, names: Sequence[str]) -> str:
    _, before, after, is_undone = change
    if is_undone and before:
        return (
            f"{'Rettelsen' if after else 'Sletningen'} er fortrudt: {description(before, names)}."
        )
    if after:
        return f"{'Fortrudt' if is_undone else 'Rettet'}: {description(after, names)}."
    return f"Slettet: {description(before, names)}." if before else ""


def suggestion(tally: Totals, names: Sequence[str]) -> Hint:
    now = tally.current
    if now.turn is None:
        return Hint()
    last = now.lines[-1] if now.lines else None
    if last and last.is_repeat and isinstance(last.entry, Laid):
        text = f"{tile_name(last.entry.tile)} er lagt før i runden. Fortryd, hvis det var en fejl."
        return Hint(text, "" if now.seems_out is None else "end")
    if now.seems_out is not None:
        return Hint("Var det den sidste brik? Så tryk på Afslut runden.", "end")
    if now.seems_blocked:
        return Hint("Alle har meldt pas.", "end", "laast")
    if not now.pool_size:
        return Hint("Puljen burde være tom nu.", "pass" if now.draws else "", "laast")
    if now.should_pass:
        return Hint("Passer brikken ikke, så meld pas.", "pass")
    return Hint()


def outcome(winner: int | None, target: int | None, names: Sequence[str]) -> str:
    return "Uafgjort" if winner is None else f"{names[winner]} vandt {contest(target)}"


def standing_text(names: Sequence[str], totals: Sequence[int]) -> str:
    """Such as "Mormor 212, Emma 187", the highest first."""
    ranked = sorted(zip(names, totals, strict=True), key=lambda each: -each[1])
    return ", ".join(f"{name} {number(total)}" for name, total in ranked)


class ListedPad(NamedTuple):
    id: int
    url: str
    state: str
    standing: str
    written_at: datetime
    is_over: bool


def listed_pads(player: Player | None, most: int | None = None) -> list[ListedPad]:
    """The last one written on comes first."""
    if not player:
        return []
    pads = player.pads.defer("journal").order_by("-written_at", "-pk").prefetch_related("seats")
    return [listed_pad(pad) for pad in pads[:most]]


def listed_pad(pad: Pad) -> ListedPad:
    names = [seat.shown_name for seat in pad.seats.all()]
    state = outcome(sole_leader(pad.totals), pad.target, names) if pad.is_over else "I gang"
    standing = standing_text(names, pad.totals)
    return ListedPad(pad.pk, pad.get_absolute_url(), state, standing, pad.written_at, pad.is_over)


class PlayerTotal(NamedTuple):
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


class LatestLine(NamedTuple):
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


class PadInfo(NamedTuple):
    """What all of a pad's pages show."""

    id: int
    scorers: list[PlayerTotal]
    length: str
    in_force: HouseRules | None
    pool_matters: bool  # to the cost of a pass

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.scorers]


class PadScreen(NamedTuple):
    panel: str  # the one on show: "keys", "opener", "over", "end" or "adjust"
    resting_panel: str  # the one that a form goes back to
    turn: PlayerTotal | None
    round_number: int  # of the round that the next tile belongs to
    is_opening: bool
    digits: str  # of the tile that is being entered
    latest: LatestLine
    lines: list[ShownLine]
    hint: Hint
    draw_cost: str
    pass_cost: str
    out: str  # the likeliest answer to who went out
    outcome: str
    winner: PlayerTotal | None
    ranking: list[PlayerTotal]

    @property
    def tile(self) -> str:
        return mark_safe(svg.unfinished_tile(tuple(map(int, self.digits))))


def pad_info(opened: LoadedPad, tally: Totals) -> PadInfo:
    variant = opened.pad.variant
    scorers = [
        PlayerTotal(seat.number, seat.shown_name, mark_safe(picture(seat.portrait)), total)
        for seat, total in zip(opened.seats, tally.totals, strict=True)
    ]
    pool_matters = variant.rules.pass_cost != variant.rules.empty_pass_cost
    length = length_name(variant.target)
    return PadInfo(opened.pad.pk, scorers, length, in_force(variant), pool_matters)


def shown_line(line: ScoredEntry, head: PadInfo) -> ShownLine:
    names, seat = head.names, line.entry.seat
    face = "" if seat is None else head.scorers[seat].portrait
    told = description(line.entry, names), breakdown(line, names)
    return ShownLine(line.key, face, *told, signed(line.points))


def pad_screen(
    opened: LoadedPad, tally: Totals, head: PadInfo, panel: str = "", digits: str = ""
) -> PadScreen:
    now, names = tally.current, head.names
    lines = tally.latest_lines(LATEST_LINES)
    resting = "over" if tally.is_over else "opener" if now.turn is None else "keys"
    hint = suggestion(tally, names)
    change = opened.journal.changed
    # A correction of the newest line shows in that line.
    if change and (change.is_undone or change.key not in [line.key for line in lines[:1]]):
        hint = Hint(confirmation(change, names), hint.suggests)
    return PadScreen(
        panel=panel if panel in ("end", "adjust", "opener") else resting,
        resting_panel=resting,
        turn=None if now.turn is None else head.scorers[now.turn],
        round_number=len(tally.rounds) + now.has_ended,
        is_opening=now.has_ended or not now.laid,
        digits=digits,
        latest=_latest(lines[0], head) if lines else LatestLine(),
        lines=[shown_line(line, head) for line in lines],
        hint=hint,
        draw_cost=number(-now.rules.draw_cost),
        pass_cost=number(-now.rules.cost_of_pass(now.pool_size)),
        out=_likeliest_out(now.lines),
        outcome=outcome(tally.winner, tally.target, names) if tally.is_over else "",
        winner=None if tally.winner is None else head.scorers[tally.winner],
        ranking=sorted(head.scorers, key=lambda each: -each.total) if tally.is_over else [],
    )


def _latest(line: ScoredEntry, head: PadInfo) -> LatestLine:
    told = shown_line(line, head)
    match line.entry:
        case Laid(_, tile) if line.is_opening:
            return LatestLine(told, numbers=NUMBERS[tile])
        case Laid(_, tile, mark):
            return LatestLine(told, "tile", mark, NUMBERS[tile], "bro" * (mark is Mark.BRIDGE))
        case Passed():
            return LatestLine(told, "pass", PASS_MARKS[line.pool_was_empty])
        case Ended(None):
            return LatestLine(told, rule="laast")
    return LatestLine(told)


def _likeliest_out(lines: list[ScoredEntry]) -> str:
    for line in reversed(lines):
        if isinstance(line.entry, Laid | Passed):
            return str(line.entry.seat) if isinstance(line.entry, Laid) else BLOCKED
    return ""
