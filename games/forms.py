"""Every form that a player types in builds on `Form`, and templates/field.html shows its fields."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict

from games.models import Player
from games.people.middleware import Request
from games.people.players import names_near
from games.words.names import LONGEST, clean_name
from games.words.notices import Refused


class Form(forms.Form):
    """A refused form is shown again bound, with what was typed in it and what is wrong."""

    use_required_attribute = False

    def __init__(self, data: Mapping[str, Any] | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    def add_error(self, field: str | None, error: Any) -> None:
        super().add_error(field, error)
        # Password fields come back empty, so the player has to begin again with the first.
        if field and not isinstance(self.fields[field].widget, forms.PasswordInput):
            self.fields[field].widget.attrs["autofocus"] = True

    @contextmanager
    def catching_refusals(self, field: str | None = None) -> Iterator[None]:
        """Turn a refusal in the block into an error of this field, or of the whole form."""
        try:
            yield
        except Refused as refusal:
            self.add_error(field, str(refusal))

    @property
    def general_errors(self) -> str:
        """Join the errors that no text field shows beside itself."""
        texts = (
            str(errors[0])
            for name, errors in self.errors.items()
            if not isinstance(self.fields.get(name), forms.CharField)
        )
        return " ".join(dict.fromkeys(texts))


class NameField(forms.CharField):
    """This field takes the name of a person or a family."""

    def __init__(self, label: str, *, longest: int = LONGEST, **options: Any) -> None:
        attributes = {
            "class": "name",
            "autocapitalize": "words",
            "spellcheck": "false",
            "autocomplete": "off",
        }
        super().__init__(label=label, widget=forms.TextInput(attributes), **options)
        self.longest = longest

    def to_python(self, value: str | None) -> str:
        typed = value or ""
        if not (self.required or typed.strip()):
            return ""
        try:
            return clean_name(typed, longest=self.longest)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class OwnNameField(NameField):
    """This field takes the name of the person who is typing, which the browser may fill in."""

    def __init__(self, label: str = "Dit navn") -> None:
        super().__init__(label)
        self.widget.attrs.update(autocomplete="given-name", required=True)


class NameForm(Form):
    """This form asks for the person's own name and nothing else."""

    name = OwnNameField()


def require_free_name(
    form: Form, field: str, player: Player | None, taken: Iterable[str] = ()
) -> None:
    """Give the field an error if its name is taken, or if someone near the player has it."""
    if name := form.cleaned_data.get(field):
        with form.catching_refusals(field):
            clean_name(name, [*taken, *(names_near(player) if player else ())])


def posted(request: Request) -> QueryDict | None:
    """Return the data to bind a form to, or None if nothing was posted.

    A page leaves the name's field out for someone who has a name, so theirs is filled in.
    """
    if request.method != "POST":
        return None
    data = request.POST.copy()
    data.setdefault("name", request.player.name if request.player else "")
    return data
