"""These forms edit a profile, put a person on a device, and create or sign in to an account."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.core.validators import RegexValidator
from django.views.decorators.debug import sensitive_variables

from games.display.portraits import PORTRAITS
from games.forms import Form, NameField, OwnNameField, posted, require_free_name
from games.people import limits
from games.people.middleware import Request
from games.words.notices import Notice, Refused

from . import authentication
from .models import NAME_LENGTH, User, account_of, login_name, normalized, tidy_name

_TOO_SIMILAR = "Adgangskoden ligner dit brugernavn for meget."
NAME_TAKEN = "Det navn er optaget. Prøv et andet."
FOR_CURRENT_GUEST = "own"  # a value of `SignUpForm.whose`
# Passwords need these too, since they become plain text fields when they are revealed.
_NO_AUTOCORRECT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_CODE_INPUT = {**_NO_AUTOCORRECT, "autocomplete": "off", "autocapitalize": "characters"}


class ProfileForm(Form):
    """This form sets a name and portrait. A nameless person may pick only a portrait."""

    name = OwnNameField()
    portrait = forms.ChoiceField(
        choices=[(key, each.label) for key, each in PORTRAITS.items()], required=False
    )

    def __init__(self, request: Request) -> None:
        self._player = player = request.player
        own = {"name": player.name, "portrait": player.portrait} if player else {"name": ""}
        super().__init__(posted(request), initial=own, auto_id="own-%s")
        self.fields["name"].widget.attrs["required"] = bool(own["name"])

    def clean(self) -> None:
        name = self.initial["name"]
        if self.data["name"] == name and (name or self.cleaned_data.get("portrait")):
            self.errors.pop("name", None)
            self.cleaned_data["name"] = name
        else:
            require_free_name(self, "name", self._player)


class NewPersonForm(Form):
    """This form adds a person. `first` names the one who was alone here and needed no name."""

    name = OwnNameField("Den nye spillers navn")
    first = NameField("Hvem har spillet her hidtil? (hvis du vil)", required=False)

    def __init__(self, request: Request) -> None:
        super().__init__(request.POST if request.method == "POST" else None, auto_id="new-%s")
        self._request = request

    def clean(self) -> None:
        taken = [each.name for each in self._request.people]
        require_free_name(self, "name", None, taken)
        taken.append(self.cleaned_data.get("name", ""))
        require_free_name(self, "first", self._request.player, taken)


class CodeForm(Form):
    """This form takes a transfer code, or any of the site's links."""

    code = forms.Field(
        label="Kode eller link",
        required=False,
        widget=forms.TextInput({**_CODE_INPUT, "class": "aloud", "required": True}),
    )


class _UsernameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        attributes = {"autocomplete": "username", **_NO_AUTOCORRECT}
        super().__init__(label="Brugernavn", widget=forms.TextInput(attributes), **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


def _password_field(label: str, *, new: bool = False) -> forms.CharField:
    purpose = "new-password" if new else "current-password"
    return forms.CharField(
        label=label,
        strip=False,
        help_text="Mindst 8 tegn." if new else "",
        widget=forms.PasswordInput({"autocomplete": purpose, **_NO_AUTOCORRECT}),
    )


class AccountForm(Form):
    """This is the base of the password forms. Once valid, `user` is the account in question."""

    use_required_attribute = True
    user: User

    def __init__(self, request: Request) -> None:
        super().__init__(posted(request))
        self._request = request
        if self.is_bound and self.fields:
            limits.PASSWORDS.charge(request)

    @sensitive_variables()
    def identify(self, error: str, **credentials: str) -> None:
        user = authenticate(self._request, **credentials)
        if not isinstance(user, User):
            raise forms.ValidationError(error + authentication.lockout_warning(self._request))
        self.user = user

    def check_new_password(self, user: User) -> None:
        try:
            password_validation.validate_password(
                normalized(self.cleaned_data["new_password"]), user
            )
        except forms.ValidationError as error:
            for each in error.error_list:
                # Django's own Danish for this one says "din/dit".
                similar = each.code == "password_too_similar"
                self.add_error("new_password", _TOO_SIMILAR if similar else each)


class SignUpForm(AccountForm):
    username = _UsernameField(
        max_length=NAME_LENGTH,
        help_text="Kun du ser det.",
        validators=[
            RegexValidator(
                r"\A\w[\w .'-]*\Z",
                "Brug bogstaver, tal, mellemrum, punktum, apostrof eller bindestreg.",
            )
        ],
    )
    new_password = _password_field("Adgangskode", new=True)
    whose = forms.CharField(required=False, widget=forms.HiddenInput)  # radio buttons in the page

    def clean(self) -> None:
        if self.errors:
            return
        name = self.cleaned_data["username"]
        self.user = User(username=login_name(name), display_name=name)
        if User.objects.filter(username=self.user.username).exists():
            self.add_error("username", NAME_TAKEN)
        self.check_new_password(self.user)


class LoginForm(AccountForm):
    username = _UsernameField()
    password = _password_field("Adgangskode")

    def clean(self) -> None:
        if not self.errors:
            self.identify("Brugernavnet eller adgangskoden er forkert.", **self.cleaned_data)


class RecoveryForm(AccountForm):
    username = _UsernameField()
    recovery_code = forms.CharField(label="Gendannelseskode", widget=forms.TextInput(_CODE_INPUT))
    new_password = _password_field("Ny adgangskode", new=True)

    def clean(self) -> None:
        if self.errors:
            return
        self.identify(
            "Brugernavnet eller gendannelseskoden er forkert.",
            username=self.cleaned_data["username"],
            recovery_code=self.cleaned_data["recovery_code"],
        )
        self.check_new_password(self.user)


class ConfirmPasswordForm(AccountForm):
    password = _password_field("Din adgangskode")

    def clean(self) -> None:
        if not self.errors:
            if not (account := account_of(self._request.player)):
                raise Refused(Notice.PERSON_GONE)
            self.identify(
                "Adgangskoden er forkert.",
                username=account.username,
                password=self.cleaned_data["password"],
            )


class NewPasswordForm(ConfirmPasswordForm):
    password = _password_field("Nuværende adgangskode")
    new_password = _password_field("Ny adgangskode", new=True)

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.check_new_password(self.user)
