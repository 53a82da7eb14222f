"""These forms found and rename a family, and set a table for its members."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from games.bots import LEVELS
from games.engine.rules import PLAYER_COUNTS
from games.tables.forms import TOO_MANY
from games.tables.setup import PlannedSeat, TablePlan
from games.variants import VariantForm
from games.words.notices import Notice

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

    def plan_for(self, host: str) -> TablePlan:
        places, extra = (
            [PlannedSeat(host), *(PlannedSeat() for _ in self.guests)],
            self.cleaned_data["extra"],
        )
        places += [PlannedSeat(level="" if extra == GUEST else extra)] * bool(extra)
        return TablePlan(places, not self.cleaned_data["no_tips"], variant=self.variant)
