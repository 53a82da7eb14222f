"""The forms that start a pad and that make its entries."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.rules import PLAYER_COUNTS
from games.engine.tiles import BY_SPELLING, TILES, Tile
from games.forms import Form, NameField
from games.models.game import Variant
from games.variants import VariantForm
from games.words.names import clean_name
from games.words.terms import tile_name

from .entries import PASS_MARKS, TILE_MARKS, Adjusted, Drew, Ended, Entry, Laid, Mark, Passed

NAME_FIELDS = [f"name{place + 1}" for place in range(max(PLAYER_COUNTS))]
MOST_POINTS = 999  # in an adjustment or a hand
BLOCKED = "blocked"
_NOT_A_TILE = "En brik har tre tal fra 0 til 5, fx 345."


def tiles_from(typed: str) -> tuple[Tile, ...]:
    """Three numbers a tile, in any order, with or without something between them."""
    digits = re.sub(r"[\s,.+–-]", "", typed)
    spellings = ["".join(sorted(digits[at : at + 3])) for at in range(0, len(digits), 3)]
    if not spellings or not all(each in BY_SPELLING for each in spellings):
        raise forms.ValidationError(_NOT_A_TILE)
    if len(spellings) > len(TILES):
        raise forms.ValidationError(f"Der er kun {len(TILES)} brikker.")
    return tuple(BY_SPELLING[each] for each in spellings)


def _choice(values: Sequence[object], missing: str, *, required: bool = True) -> forms.ChoiceField:
    messages = dict.fromkeys(["required", "invalid_choice"], missing)
    choices = [(str(each), "") for each in values]
    return forms.ChoiceField(choices=choices, required=required, error_messages=messages)


def _points(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", typed) or int(typed) > MOST_POINTS:
        raise forms.ValidationError(f"Skriv et helt tal fra 0 til {MOST_POINTS}.")
    return int(typed)


class NamesForm(VariantForm):
    """This form starts a pad, with two to six names in their order round the table."""

    def __init__(self, data: QueryDict | None, offered: Variant, has_suggestions: bool) -> None:
        super().__init__(data, offered, auto_id="%s")
        self.names: list[str] = []
        for number, field in enumerate(NAME_FIELDS, 1):
            self.fields[field] = NameField(f"Spiller {number}", required=False)
            if has_suggestions:
                self.fields[field].widget.attrs["list"] = "known"

    def name_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in NAME_FIELDS]

    def clean(self) -> None:
        empty = [field for field in NAME_FIELDS if self.cleaned_data.get(field) == ""]
        for field in NAME_FIELDS:
            if name := self.cleaned_data.get(field):
                with self.catching_refusals(field):
                    self.names.append(clean_name(name, self.names))
        if len(NAME_FIELDS) - len(empty) < min(PLAYER_COUNTS):
            self.add_error(empty[0], "Skriv mindst to navne.")


class EntryForm(Form):
    """A form that makes or corrects one entry. Once it is valid, it has that `entry`."""

    entry: Entry

    def __init__(self, players: int, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.seats = range(players)
        self.fields.update(self.seat_fields())

    def seat_fields(self) -> dict[str, forms.Field]:
        """Make the fields that depend on the number of players."""
        return {"seat": _choice(self.seats, "Vælg en spiller.")}


class MoveForm(EntryForm):
    kind = _choice(["tile", "draw", "pass"], "Vælg, hvad der skete.")
    tile = forms.CharField(required=False)
    bonus = _choice([Mark.NONE, *TILE_MARKS], "Vælg en bonus på listen.", required=False)
    pool = _choice([Mark.NONE, *PASS_MARKS], "Vælg, om puljen var tom.", required=False)

    def clean_tile(self) -> Tile | None:
        if self.cleaned_data.get("kind") != "tile":
            return None
        tile, *more = tiles_from(self.cleaned_data["tile"])
        if more:
            raise forms.ValidationError(_NOT_A_TILE)
        return tile

    def clean(self) -> None:
        if self.errors:
            return
        said = self.cleaned_data
        seat = int(said["seat"])
        if said["kind"] == "tile":
            self.entry = Laid(seat, said["tile"], Mark(said["bonus"] or Mark.NONE))
        elif said["kind"] == "pass":
            self.entry = Passed(seat, Mark(said["pool"] or Mark.NONE))
        else:
            self.entry = Drew(seat)


class AdjustmentForm(EntryForm):
    sign = _choice(["plus", "minus"], "Vælg plus eller minus.")
    points = forms.CharField(required=False)

    def clean_points(self) -> int:
        """A sign that is typed goes before the one that is chosen."""
        typed = self.cleaned_data["points"]
        if typed.startswith(("+", "-", "−")):
            self.cleaned_data["sign"] = "plus" if typed[0] == "+" else "minus"
            typed = typed[1:]
        return _points(typed)

    def clean(self) -> None:
        if not self.errors:
            said = self.cleaned_data
            sign = 1 if said["sign"] == "plus" else -1
            self.entry = Adjusted(int(said["seat"]), sign * said["points"])


class EndForm(EntryForm):
    def seat_fields(self) -> dict[str, forms.Field]:
        held = (f"{kind}{seat}" for seat in self.seats for kind in ("tiles", "sum"))
        return {
            "out": _choice([*self.seats, BLOCKED], "Vælg, hvordan runden sluttede."),
            **{name: forms.CharField(required=False) for name in held},
        }

    def hands(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """List each seat's fields for the tiles that it has left, and for their sum."""
        return [(self[f"tiles{seat}"], self[f"sum{seat}"]) for seat in self.seats]

    def clean(self) -> None:
        if self.errors:
            return
        said = self.cleaned_data
        out = None if said["out"] == BLOCKED else int(said["out"])
        holdings: list[int | tuple[Tile, ...]] = []
        for seat in self.seats:
            tiles, total = said[f"tiles{seat}"], said[f"sum{seat}"]
            try:
                if seat == out:
                    holdings.append(0)
                elif bool(tiles) == bool(total):
                    raise forms.ValidationError("Skriv enten brikkerne eller summen.")
                else:
                    holdings.append(tiles_from(tiles) if tiles else _points(total))
            except forms.ValidationError as fault:
                self.add_error(f"sum{seat}" if total else f"tiles{seat}", fault)
        self.entry = Ended(out, tuple(holdings))


FORMS: dict[str, type[EntryForm]] = {"move": MoveForm, "adjust": AdjustmentForm, "end": EndForm}


def filled_in(entry: Entry) -> tuple[str, dict[str, str]]:
    """The form that corrects an entry, and its fields as they would be sent to keep it."""
    match entry:
        case Laid(seat, tile, mark):
            fields = {"kind": "tile", "tile": tile_name(tile), "bonus": mark}
            return "move", {"seat": str(seat), **fields}
        case Passed(seat, mark):
            return "move", {"seat": str(seat), "kind": "pass", "pool": mark}
        case Adjusted(seat, points):
            sign = "minus" if points < 0 else "plus"
            return "adjust", {"seat": str(seat), "sign": sign, "points": str(abs(points))}
        case Ended(out, holdings):
            fields = {"out": BLOCKED if out is None else str(out)}
            for seat, held in enumerate(holdings):
                if not isinstance(held, int):
                    fields[f"tiles{seat}"] = " ".join(map(tile_name, held))
                elif seat != out:
                    fields[f"sum{seat}"] = str(held)
            return "end", fields
    return "move", {"seat": str(entry.seat), "kind": "draw"}
