"""These forms create and rename a family."""

from typing import Any

from django.http import QueryDict

from games.forms import Form, NameField, OwnNameField, require_free_name
from games.models import Player
from games.people.families import LONGEST_NAME


class FoundingForm(Form):
    """This form also asks for the founder's own name, if they have none yet."""

    family = NameField("Familiens navn", longest=LONGEST_NAME)

    def __init__(self, data: QueryDict | None, player: Player | None, **options: Any) -> None:
        super().__init__(data, **options)
        self._player = player
        if not (player and player.name):
            self.fields["name"] = OwnNameField()

    def clean(self) -> None:
        require_free_name(self, "name", self._player)
        if self._player and self._player.name:
            self.cleaned_data["name"] = self._player.name


class RenamingForm(Form):
    family = NameField("Nyt navn til familien", longest=LONGEST_NAME)
