"""This form starts a pad."""

from django import forms
from django.http import QueryDict

from games.engine.rules import PLAYER_COUNTS
from games.forms import NameField
from games.models.game import Variant
from games.variants import VariantForm
from games.words.names import clean_name

_NAME_FIELDS = [f"name{place + 1}" for place in range(max(PLAYER_COUNTS))]


class NamesForm(VariantForm):
    """A pad starts with two to six names, in their order round the table."""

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
