"""These forms start a pad, and make or correct its entries."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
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

_NAME_FIELDS = [f"name{place + 1}" for place in range(max(PLAYER_COUNTS))]
_MOST_POINTS = 999  # in an adjustment or a hand
BLOCKED = "blocked"
_NOT_A_TILE = "En brik har tre tal fra 0 til 5, fx 345."


def _parse_tiles(typed: str) -> tuple[Tile, ...]:
    """Parse tiles of three digits each, in any order, with or without separators."""
    digits = re.sub(r"[\s,.+–-]", "", typed)
    spellings = ["".join(sorted(digits[at : at + 3])) for at in range(0, len(digits), 3)]
    if not spellings or not all(each in BY_SPELLING for each in spellings):
        raise forms.ValidationError(_NOT_A_TILE)
    if len(spellings) > len(TILES):
        raise forms.ValidationError(f"Der er kun {len(TILES)} brikker.")
    return tuple(BY_SPELLING[each] for each in spellings)


def _choice_field(
    values: Sequence[object], missing: str, *, required: bool = True
) -> forms.ChoiceField:
    messages = dict.fromkeys(["required", "invalid_choice"], missing)
    choices = [(str(each), "") for each in values]
    return forms.ChoiceField(choices=choices, required=required, error_messages=messages)


def _parse_points(typed: str) -> int:
    if not re.fullmatch(r"[0-9]+", typed):
        raise forms.ValidationError("Skriv et helt tal, fx 25.")
    if (points := Decimal(typed)) > _MOST_POINTS:  # int() fails on thousands of digits.
        raise forms.ValidationError(f"Tallet er for stort. Skriv højst {_MOST_POINTS}.")
    return int(points)


class NamesForm(VariantForm):
    """This form starts a pad, with two to six names in their order round the table."""

    def __init__(self, data: QueryDict | None, offered: Variant, has_suggestions: bool) -> None:
        super().__init__(data, offered, auto_id="%s")
        self.names: list[str] = []
        for number, field in enumerate(_NAME_FIELDS, 1):
            self.fields[field] = NameField(f"Spiller {number}", required=False)
            if has_suggestions:
                self.fields[field].widget.attrs["list"] = "known"

    def name_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in _NAME_FIELDS]

    def clean(self) -> None:
        empty = [field for field in _NAME_FIELDS if self.cleaned_data.get(field) == ""]
        for field in _NAME_FIELDS:
            if name := self.cleaned_data.get(field):
                with self.catching_refusals(field):
                    self.names.append(clean_name(name, self.names))
        if len(_NAME_FIELDS) - len(empty) < min(PLAYER_COUNTS):
            self.add_error(empty[0], "Skriv mindst to navne.")


class EntryForm(Form):
    """An entry form makes or corrects one entry. Once it is valid, it has that `entry`."""

    entry: Entry

    def __init__(self, players: int, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.seats = range(players)
        self.fields = self.seat_fields() | self.fields

    def seat_fields(self) -> dict[str, forms.Field]:
        """Make the fields that depend on the number of players."""
        return {"seat": _choice_field(self.seats, "Vælg en spiller.")}


class MoveForm(EntryForm):
    kind = _choice_field(["tile", "draw", "pass"], "Vælg, hvad der skete.")
    tile = forms.CharField(required=False)
    bonus = _choice_field([Mark.NONE, *TILE_MARKS], "Vælg en bonus på listen.", required=False)
    pool = _choice_field([Mark.NONE, *PASS_MARKS], "Vælg, om puljen var tom.", required=False)

    def clean_tile(self) -> Tile | None:
        if self.cleaned_data.get("kind") != "tile":
            return None
        tile, *more = _parse_tiles(self.cleaned_data["tile"])
        if more:
            raise forms.ValidationError(_NOT_A_TILE)
        return tile

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        seat = int(data["seat"])
        if data["kind"] == "tile":
            self.entry = Laid(seat, data["tile"], Mark(data["bonus"] or Mark.NONE))
        elif data["kind"] == "pass":
            self.entry = Passed(seat, Mark(data["pool"] or Mark.NONE))
        else:
            self.entry = Drew(seat)


class AdjustmentForm(EntryForm):
    sign = _choice_field(["plus", "minus"], "Vælg plus eller minus.")
    points = forms.CharField(required=False)

    def clean_points(self) -> int:
        """Read the points. A sign that is typed overrides the one that is chosen."""
        typed = self.cleaned_data["points"]
        if typed.startswith(("+", "-", "−")):
            self.cleaned_data["sign"] = "plus" if typed[0] == "+" else "minus"
            typed = typed[1:]
        return _parse_points(typed)

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            sign = 1 if data["sign"] == "plus" else -1
            self.entry = Adjusted(int(data["seat"]), sign * data["points"])


class EndForm(EntryForm):
    def seat_fields(self) -> dict[str, forms.Field]:
        held = (f"{kind}{seat}" for seat in self.seats for kind in ("tiles", "sum"))
        return {
            "out": _choice_field([*self.seats, BLOCKED], "Vælg, hvordan runden sluttede."),
            **{name: forms.CharField(required=False) for name in held},
        }

    def hands(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """List each seat's fields for the tiles that it has left, and for their sum."""
        return [(self[f"tiles{seat}"], self[f"sum{seat}"]) for seat in self.seats]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        out = None if data["out"] == BLOCKED else int(data["out"])
        holdings: list[int | tuple[Tile, ...]] = []
        for seat in self.seats:
            tiles, total = data[f"tiles{seat}"], data[f"sum{seat}"]
            try:
                if seat == out:
                    holdings.append(0)
                elif bool(tiles) == bool(total):
                    raise forms.ValidationError("Skriv enten brikkerne eller summen.")
                else:
                    holdings.append(_parse_tiles(tiles) if tiles else _parse_points(total))
            except forms.ValidationError as error:
                self.add_error(f"sum{seat}" if total else f"tiles{seat}", error)
        self.entry = Ended(out, tuple(holdings))


FORMS: dict[str, type[EntryForm]] = {"move": MoveForm, "adjust": AdjustmentForm, "end": EndForm}


def form_values(entry: Entry) -> tuple[str, dict[str, str]]:
    """Return the name of the form that corrects an entry, and its initial values."""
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
