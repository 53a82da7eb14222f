from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from games.tables.options import (
    LENGTHS,
    OPPONENT_COUNTS,
    OWN,
    RULE_CHOICES,
    variant_from,
)
from games.tables.setup import Place, Plan

from .bots import LEVELS
from .engine.presets import PRESETS
from .engine.rules import PLAYER_COUNTS
from .models import Player
from .models.variant import Variant
from .people.faces import Face
from .words.names import BadName, clean_name, is_among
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
    after = forms.IntegerField(required=False)


PERSON, NOBODY = "person", ""
PLACES = range(2, max(PLAYER_COUNTS) + 1)  # the seats after the host's, as people count them
TOO_MANY = f"Der er højst plads til {max(PLAYER_COUNTS)} ved et bord."


class TableForm(VariantForm):
    """A table with others. `here` puts everyone on this device, so that each needs a name now."""

    name = forms.Field(required=False)  # for its errors; `own_name` has the text
    here = forms.BooleanField(required=False)
    no_tips = forms.BooleanField(required=False)
    open_hands = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, own_name: str, housemates: Sequence[Player]) -> None:
        """`housemates` are the others on this device. They can be ticked, or named."""
        super().__init__(data)
        self.own_name, self.housemates = own_name, housemates
        self.fields["with"] = forms.TypedMultipleChoiceField(
            choices=[(each.pk, each.pk) for each in housemates],
            coerce=int,
            required=False,
            error_messages={"invalid_choice": Notice.PERSON_GONE},
        )
        for place in PLACES:
            self.fields[f"name{place}"] = forms.Field(required=False)
            self.fields[f"seat{place}"] = forms.ChoiceField(
                choices=[(each, each) for each in (PERSON, *LEVELS)], required=False
            )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        here, names = cleaned["here"], list[str]()

        def named(field: str, typed: str, person: Player | None = None) -> Place:
            try:
                names.append(clean_name(typed, names))
            except BadName as fault:
                self.add_error(field, str(fault))
                return Place()
            return Place(names[-1], person=person)

        def tablemate(field: str) -> Place:
            typed = cleaned[field] or ""
            known = (each for each in self.housemates if is_among(typed.strip(), [each.name]))
            return named(field, typed, next(known, None))

        ticked = [each for each in self.housemates if here and each.pk in cleaned.get("with", ())]
        places = [named("name", self.own_name)]
        places += [named("with", each.name or Face.of(each).name, each) for each in ticked]
        for place in PLACES:
            kind, is_named = cleaned.get(f"seat{place}", NOBODY), here and cleaned[f"name{place}"]
            if kind == NOBODY and (is_named or (place == PLACES[0] and not ticked)):
                kind = PERSON
            if kind == PERSON:
                places.append(tablemate(f"name{place}") if here else Place())
            elif kind != NOBODY:
                places.append(Place(level=kind))
        if all(place.level for place in places[1:]):
            self.add_error(None, "Vælg mindst én person at spille med.")
        if len(places) not in PLAYER_COUNTS:
            self.add_error(None, TOO_MANY)
        open_hands = here and cleaned["open_hands"]
        self.plan = Plan(places, not cleaned["no_tips"], open_hands, self.variant)
        return cleaned


GUEST = "guest"  # a seat that is left for someone with the link


class GatheringForm(VariantForm):
    """A table for ticked members of a family."""

    extra = forms.ChoiceField(choices=[(each, each) for each in (GUEST, *LEVELS)], required=False)
    no_tips = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, members: Sequence[int]) -> None:
        super().__init__(data)
        self.fields["with"] = forms.TypedMultipleChoiceField(
            choices=[(each, each) for each in members],
            coerce=int,
            error_messages={
                "required": "Sæt flueben ved dem, du vil spille med.",
                "invalid_choice": Notice.LEFT_THE_FAMILY,
            },
        )

    def clean(self) -> dict[str, Any]:
        self.guests = list(dict.fromkeys(self.cleaned_data.get("with", ())))
        if 1 + len(self.guests) + bool(self.cleaned_data.get("extra")) > max(PLAYER_COUNTS):
            self.add_error(None, TOO_MANY)
        return self.cleaned_data

    def plan_for(self, host: str) -> Plan:
        places, extra = [Place(host), *(Place() for _ in self.guests)], self.cleaned_data["extra"]
        places += [Place(level="" if extra == GUEST else extra)] * bool(extra)
        return Plan(places, not self.cleaned_data["no_tips"], variant=self.variant)
