"""An account is a name and a password, which are equal however a keyboard types them."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

# Not U+02BC: it counts as a letter, so a stored name may hold it.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u00b4\u0060\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
NAME_LENGTH = 30


def plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.translate(_PLAIN)).translate(_PLAIN).strip()


def tidy_name(name: str) -> str:
    return " ".join(plain(name).split())


def login_name(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy_name(tidy_name(name).casefold())


def stored_forms(password: str) -> list[str]:
    """Release 1 hashed a password as typed, with a phone's last space or curly apostrophe."""
    usual = plain(password)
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
        super().set_password(raw_password and plain(raw_password))

    def check_password(self, raw_password: str) -> bool:
        return any(map(super().check_password, stored_forms(raw_password)))
