"""The two forms that set a table with other people, with all that was typed in them."""

from collections.abc import Mapping
from typing import NamedTuple

from games.bots import LEVELS
from games.forms import NOBODY, PERSON, PLACES
from games.models.variant import Variant

from .setup import Chooser, chooser


class NameField(NamedTuple):
    """A name's field, as typed."""

    field: str
    value: str
    error: str


class Chair(NamedTuple):
    number: int
    kind: str
    options: list[tuple[str, str]]
    entry: NameField


class Draft(NamedTuple):
    """One of the page's two forms, with all that was typed in it."""

    own: NameField
    chairs: list[Chair]
    no_tips: bool
    open_hands: bool
    chooser: Chooser
    complaint: str

    @property
    def is_unfolded(self) -> bool:
        second, *more = self.chairs
        changed = second.kind != PERSON or any(each.kind or each.entry.value for each in more)
        return changed or self.no_tips or self.open_hands


def draft_of(
    typed: Mapping[str, object], errors: Mapping[str, str], variant: Variant, complaint: str = ""
) -> Draft:
    def entry(field: str) -> NameField:
        return NameField(field, str(typed.get(field, "")), errors.get(field, ""))

    kinds = [(PERSON, "En person"), *((k, f"Computer: {v.label}") for k, v in LEVELS.items())]
    chairs = [
        Chair(
            place,
            str(typed.get(f"seat{place}", PERSON if place == PLACES[0] else NOBODY)),
            [(NOBODY, "Ingen")] * (place != PLACES[0]) + kinds,
            entry(f"name{place}"),
        )
        for place in PLACES
    ]
    ticks = "no_tips" in typed, "open_hands" in typed
    return Draft(entry("name"), chairs, *ticks, chooser(variant), complaint)
