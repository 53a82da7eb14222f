"""A pad is turned into plain values and Danish sentences here, for its screen and for lists."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from games.display import svg
from games.display.portraits import picture
from games.engine.scoring import sole_leader
from games.engine.tiles import NUMBERS, SUM
from games.models import Player
from games.variants import HouseRules, in_force
from games.words.house_rules import length_name, match_or_round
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
from .totals import PadRound, ScoredEntry, Totals

_LATEST_LINES = 6
# Each mark's button has a text to show, and a name for screen readers.
_MARKS = {
    Mark.BRIDGE: ("Bro", "Bro"),
    Mark.HEXAGON: ("Sekskant", "Sekskant"),
    Mark.TWO_HEXAGONS: ("2", "2 sekskanter"),
    Mark.THREE_HEXAGONS: ("3", "3 sekskanter"),
    Mark.POOL_STOCKED: ("Brikker i puljen", "Brikker i puljen"),
    Mark.POOL_EMPTY: ("Puljen var tom", "Puljen var tom"),
}


class ListedPad(NamedTuple):
    """A list of pads shows this much of each."""

    id: int
    url: str
    state: str
    standing: str  # such as "Mormor 212, Emma 187", the highest first
    portraits: list[str]  # of the first three in that order
    written_at: datetime
    is_over: bool


def listed_pads(player: Player | None) -> list[ListedPad]:
    """List the player's pads, the one that was last written on first."""
    if not player:
        return []
    pads = player.pads.defer("journal").order_by("-written_at", "-pk").prefetch_related("seats")
    # The seats come in a second query, and by then a pad may have been deleted.
    return [listed_pad(pad) for pad in pads if pad.seats.all()]


def listed_pad(pad: Pad) -> ListedPad:
    seats = pad.read_seats()
    names = [seat.shown_name for seat in seats]
    state = _outcome(sole_leader(pad.totals), pad.target, names) if pad.is_over else "I gang"
    ranked = sorted(zip(seats, pad.totals, strict=True), key=lambda each: -each[1])
    standing = ", ".join(f"{seat.shown_name} {number(total)}" for seat, total in ranked)
    url, portraits = pad.get_absolute_url(), [seat.portrait for seat, _ in ranked[:3]]
    return ListedPad(pad.pk, url, state, standing, portraits, pad.written_at, pad.is_over)


class PlayerTotal(NamedTuple):
    seat: int
    name: str
    portrait: str  # markup
    total: int


class PadInfo(NamedTuple):
    """All of a pad's pages show its players and its rules."""

    id: int
    players: list[PlayerTotal]
    length: str
    in_force: HouseRules | None
    pool_matters: bool  # a pass has another cost when the pool is empty

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]


def pad_info(loaded: LoadedPad, totals: Totals) -> PadInfo:
    variant = loaded.pad.variant
    players = [
        PlayerTotal(seat.number, seat.shown_name, mark_safe(picture(seat.portrait)), total)
        for seat, total in zip(loaded.seats, totals.by_seat, strict=True)
    ]
    pool_matters = variant.rules.pass_cost != variant.rules.empty_pass_cost
    length = length_name(variant.target)
    return PadInfo(loaded.pad.pk, players, length, in_force(variant), pool_matters)


class ShownLine(NamedTuple):
    """This holds what the page shows of one entry."""

    key: str
    portrait: str  # markup
    description: str
    breakdown: str
    points: str


def shown_line(line: ScoredEntry, info: PadInfo) -> ShownLine:
    names, seat = info.names, line.entry.seat
    portrait = "" if seat is None else info.players[seat].portrait
    texts = _description(line.entry, names), _breakdown(line, names)
    return ShownLine(line.key, portrait, *texts, signed(line.points))


class Hint(NamedTuple):
    """A hint suggests what to do next, from the pad's own count of hands and the pool."""

    text: str = ""
    suggests: str = ""  # the button to light: "pass" or "end"
    rule: str = ""  # an anchor on the rules page


def pad_screen(
    loaded: LoadedPad, totals: Totals, info: PadInfo, panel: str, digits: str
) -> dict[str, Any]:
    """Return the values for templates/pad/pad.html.

    `panel` is the one that the player asked for, if any, and `digits` are those typed of a tile.
    """
    current, names = totals.current, info.names
    lines = totals.latest_lines(_LATEST_LINES)
    resting = "over" if totals.is_over else "opener" if current.turn is None else "keys"
    hint, change = _hint(current), loaded.journal.last_change
    # A correction of the newest line needs no confirmation, since it shows in that line.
    if change and (change.is_undone or change.key not in [line.key for line in lines[:1]]):
        hint = Hint(_confirmation(change, names), hint.suggests)
    return {
        "panel": panel if panel in ("end", "adjust", "opener") else resting,
        "resting_panel": resting,  # the one that a form goes back to
        "turn": None if current.turn is None else info.players[current.turn],
        "round_number": len(totals.rounds) + 1 if current.has_ended else len(totals.rounds),
        "is_opening": current.has_ended or not current.laid,
        "digits": digits,
        "tile": mark_safe(svg.unfinished_tile(tuple(map(int, digits)))),
        "latest": _latest_line(lines[0] if lines else None),
        "lines": [shown_line(line, info) for line in lines],
        "hint": hint,
        "draw_cost": number(-current.rules.draw_cost),
        "pass_cost": number(-current.pass_cost),
        "out": _likeliest_out(current.lines),
        "outcome": _outcome(totals.winner, totals.target, names) if totals.is_over else "",
        "winner": None if totals.winner is None else info.players[totals.winner],
        "ranking": sorted(info.players, key=lambda each: -each.total) if totals.is_over else [],
    }


def _latest_line(line: ScoredEntry | None) -> dict[str, Any]:
    """Return what the newest line shows beyond its text: its tile, and the buttons that mark it."""
    kind, mark, rule = "", Mark.NONE, ""
    numbers = NUMBERS[line.entry.tile] if line and isinstance(line.entry, Laid) else ()
    match line:
        case ScoredEntry(entry=Laid(mark=mark), is_opening=False):
            kind, rule = "tile", "bro" if mark is Mark.BRIDGE else ""
        case ScoredEntry(entry=Passed()):
            kind, mark = "pass", Mark.POOL_EMPTY if line.pool_was_empty else Mark.POOL_STOCKED
        case ScoredEntry(entry=Ended(None)):
            rule = "laast"
    return {
        "tile": mark_safe(svg.unfinished_tile(numbers)),
        "has_tile": bool(numbers),
        "kind": kind,  # which of the two rows of buttons applies, if either
        "mark": mark,
        "rule": rule,  # an anchor on the rules page
        "tile_buttons": [(each, *_MARKS[each]) for each in TILE_MARKS],
        "pass_buttons": [(each, *_MARKS[each]) for each in PASS_MARKS],
    }


def _likeliest_out(lines: list[ScoredEntry]) -> str:
    """Guess who went out, as the first answer in the form that ends a round."""
    for line in reversed(lines):
        if isinstance(line.entry, Laid | Passed):
            return str(line.entry.seat) if isinstance(line.entry, Laid) else BLOCKED
    return ""


def _description(entry: Entry, names: Sequence[str]) -> str:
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


def _breakdown(line: ScoredEntry, names: Sequence[str]) -> str:
    """Explain how a line's points came about, where that is not obvious."""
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
            return f"Mindst på hånden: {listed([names[seat] for seat in line.gainers])}"
        case Ended(None):
            return "Alle havde lige meget på hånden"
        case Ended() as ended:
            held = sum(ended.sums)
            return f"{line.points - held} + {held} for de andres brikker"
    return ""


def _confirmation(change: Change, names: Sequence[str]) -> str:
    """Say what a correction, a removal or an undo did."""
    _, before, after, is_undone = change
    if is_undone and before:
        undone = "Rettelsen" if after else "Sletningen"
        return f"{undone} er fortrudt: {_description(before, names)}."
    if after:
        return f"{'Fortrudt' if is_undone else 'Rettet'}: {_description(after, names)}."
    return f"Slettet: {_description(before, names)}." if before else ""


def _hint(current: PadRound) -> Hint:
    if current.turn is None:
        return Hint()
    last = current.lines[-1] if current.lines else None
    if last and last.is_repeat and isinstance(last.entry, Laid):
        text = f"{tile_name(last.entry.tile)} er lagt før i runden. Fortryd, hvis det var en fejl."
        return Hint(text, "" if current.seems_out is None else "end")
    if current.seems_out is not None:
        return Hint("Var det den sidste brik? Så tryk på Afslut runden.", "end")
    if current.seems_blocked:
        return Hint("Alle har meldt pas.", "end", "laast")
    if not current.pool_size:
        return Hint("Puljen burde være tom nu.", "pass" if current.draws else "", "laast")
    if current.should_pass:
        return Hint("Passer brikken ikke, så meld pas.", "pass")
    return Hint()


def _outcome(winner: int | None, target: int | None, names: Sequence[str]) -> str:
    return "Uafgjort" if winner is None else f"{names[winner]} vandt {match_or_round(target)}"
