"""An account is a name and a password, which are equal however a keyboard types them."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from games.models import Player

# U+02BC is left out, since it counts as a letter and so a stored name may hold it.
_TO_ASCII = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u00b4\u0060\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
NAME_LENGTH = 30


def normalized(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.translate(_TO_ASCII)).translate(_TO_ASCII).strip()


def tidy_name(name: str) -> str:
    return " ".join(normalized(name).split())


def login_name(name: str) -> str:
    """Return the form of a name in which all its spellings are equal."""
    return tidy_name(tidy_name(name).casefold())


def _password_spellings(password: str) -> list[str]:
    """List what may be hashed, since release 1 kept a last space or curly apostrophe as typed."""
    usual = normalized(password)
    return list(dict.fromkeys([usual, password, f"{usual} ", usual.replace("'", "\u2019")]))


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=login_name(username or ""))


class User(AbstractBaseUser):
    # Case folding can lengthen a name.
    username = models.CharField("brugernavn", max_length=4 * NAME_LENGTH, unique=True)
    display_name = models.CharField(max_length=NAME_LENGTH)
    recovery_hash = models.CharField(max_length=128)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = login_name(self.display_name)
        super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and normalized(raw_password))

    def check_password(self, raw_password: str) -> bool:
        return any(map(super().check_password, _password_spellings(raw_password)))


def account_of(player: Player | None) -> User | None:
    """Return the player's account, unless it has been erased since the player was read."""
    return User.objects.filter(pk=player.user_id).first() if player and player.user_id else None
