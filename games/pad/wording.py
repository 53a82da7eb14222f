"""A pad's lines and suggestions, in Danish."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.tiles import SUM
from games.words.house_rules import contest
from games.words.terms import a_bonus, listed, number, tile_name

from .entries import Adjusted, Drew, Ended, Entry, GivenTurn, Laid, Passed
from .journal import Change
from .tally import ScoredEntry, Tally


class Hint(NamedTuple):
    text: str = ""
    suggests: str = ""  # the button to light: "pass" or "end"
    rule: str = ""  # an anchor on Regler


def deed(entry: Entry, names: Sequence[str]) -> str:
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


def reckoning(line: ScoredEntry, names: Sequence[str]) -> str:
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
        return f"{'Rettelsen' if after else 'Sletningen'} er fortrudt: {deed(before, names)}."
    if after:
        return f"{'Fortrudt' if is_undone else 'Rettet'}: {deed(after, names)}."
    return f"Slettet: {deed(before, names)}." if before else ""


def suggestion(tally: Tally, names: Sequence[str]) -> Hint:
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


def standing(names: Sequence[str], totals: Sequence[int]) -> str:
    """Such as "Mormor 212, Emma 187", the highest first."""
    ranked = sorted(zip(names, totals, strict=True), key=lambda each: -each[1])
    return ", ".join(f"{name} {number(total)}" for name, total in ranked)
