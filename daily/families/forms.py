"""These forms create and rename a family, and set a table for its members."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.rules import PLAYER_COUNTS
from games.forms import Form, NameField, OwnNameField, require_free_name
from games.models import Player
from games.people.families import LONGEST_NAME
from games.tables.forms import COMPUTER_CHOICES, TOO_MANY
from games.tables.setup import PlannedSeat, TablePlan
from games.variants import VariantForm
from games.words.notices import Notice

_GUEST = "guest"  # a seat that is left for someone with the link


class _MemberForm(Form):
    """This form also asks for the person's name, if they have none yet."""

    def __init__(self, data: QueryDict | None, player: Player | None, **options: Any) -> None:
        super().__init__(data, **options)
        self._player = player
        if not (player and player.name):
            self.fields["name"] = OwnNameField()

    def clean(self) -> None:
        require_free_name(self, "name", self._player)
        if self._player and self._player.name:
            self.cleaned_data["name"] = self._player.name


class FoundingForm(_MemberForm):
    family = NameField("Familiens navn", longest=LONGEST_NAME)


class RenamingForm(Form):
    family = NameField("Nyt navn til familien", longest=LONGEST_NAME)


class FamilyTableForm(_MemberForm, VariantForm):
    """This form sets a table for ticked members of a family, and perhaps one seat more."""

    extra = forms.ChoiceField(
        choices=[("", "Ingen"), (_GUEST, "En gæst, der får et link"), *COMPUTER_CHOICES],
        required=False,
    )
    no_tips = forms.BooleanField(required=False)

    def __init__(
        self, data: QueryDict | None, player: Player, members: Sequence[int], **options: Any
    ) -> None:
        super().__init__(data, player, **options)
        self.fields["with"] = forms.TypedMultipleChoiceField(
            choices=[(each, each) for each in members],
            coerce=int,
            error_messages={
                "required": "Sæt flueben ved dem, du vil spille med.",
                "invalid_choice": Notice.LEFT_THE_FAMILY,
            },
        )

    def clean(self) -> None:
        super().clean()
        cleaned = self.cleaned_data
        self.guests = list(dict.fromkeys(cleaned.get("with", ())))
        seats = [PlannedSeat(cleaned.get("name", "")), *(PlannedSeat() for _ in self.guests)]
        if extra := cleaned.get("extra"):
            seats.append(PlannedSeat(level="" if extra == _GUEST else extra))
        if len(seats) > max(PLAYER_COUNTS):
            self.add_error(None, TOO_MANY)
        self.plan = TablePlan(seats, not cleaned["no_tips"], variant=self.variant)
