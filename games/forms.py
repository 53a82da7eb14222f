from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from games.tables.options import (
    LENGTHS,
    OPPONENT_COUNTS,
    OWN,
    RULE_CHOICES,
    TABLE_SIZES,
    variant_from,
)
from games.tables.setup import Place, Plan

from .bots import LEVELS
from .engine.presets import PRESETS
from .models.variant import Variant
from .words.names import BadName, clean_name
from .words.notices import Notice

_VARIANT_CHOICES = {
    "length": list(LENGTHS),
    "rules": [*PRESETS, OWN],
    **{field: list(question.answers) for field, question in RULE_CHOICES.items()},
}


class VariantForm(forms.Form):
    """A match's length and rules."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for field, values in _VARIANT_CHOICES.items():
            self.fields[field] = forms.ChoiceField(
                choices=[(each, each) for each in values],
                required=field not in RULE_CHOICES or data.get("rules") == OWN,
                error_messages=dict.fromkeys(["required", "invalid_choice"], Notice.BAD_VARIANT),
            )

    @property
    def variant(self) -> Variant:
        """Of the fields that passed."""
        return variant_from(self.cleaned_data)

    @property
    def has_bad_variant(self) -> bool:
        return any(field in self.errors for field in _VARIANT_CHOICES)


class SetupForm(VariantForm):
    opponents = forms.TypedChoiceField(
        choices=[(count, count) for count in OPPONENT_COUNTS], coerce=int
    )
    level = forms.ChoiceField(choices=[(name, level.label) for name, level in LEVELS.items()])
    giving_up = forms.IntegerField(required=False)


PERSON, NOBODY = "person", ""
PLACES = range(2, max(TABLE_SIZES) + 1)  # the seats after the host's, as people count them


class TableForm(VariantForm):
    """A table with others. `here` puts everyone on this device, so that each needs a name now."""

    name = forms.Field(required=False)
    here = forms.BooleanField(required=False)
    no_tips = forms.BooleanField(required=False)
    open_hands = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for place in PLACES:
            self.fields[f"name{place}"] = forms.Field(required=False)
            self.fields[f"seat{place}"] = forms.ChoiceField(
                choices=[(each, each) for each in (PERSON, *LEVELS)], required=False
            )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        here, names = cleaned["here"], list[str]()

        def named(field: str) -> Place:
            try:
                names.append(clean_name(cleaned[field] or "", names))
            except BadName as fault:
                self.add_error(field, str(fault))
                return Place()
            return Place(names[-1])

        places, people = [named("name")], 1
        for place in PLACES:
            kind = cleaned.get(f"seat{place}", NOBODY)
            if kind == NOBODY and (place == PLACES[0] or (here and cleaned[f"name{place}"])):
                kind = PERSON
            if kind == PERSON:
                places.append(named(f"name{place}") if here else Place())
                people += 1
            elif kind != NOBODY:
                places.append(Place(level=kind))
        if people == 1:
            self.add_error(None, "Vælg mindst én person at spille med.")
        open_hands = here and cleaned["open_hands"]
        self.plan = Plan(places, not cleaned["no_tips"], open_hands, self.variant)
        return cleaned
