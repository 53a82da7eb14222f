import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password, make_password
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

NAME_LENGTH = 30
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_CODE_GROUPS = 4


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def login_name(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy_name(tidy_name(name).casefold())


def _bare_code(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=login_name(username or ""))


class User(AbstractBaseUser):
    # Case folding can lengthen a name.
    username = models.CharField("brugernavn", max_length=4 * NAME_LENGTH, unique=True)
    display_name = models.CharField(max_length=NAME_LENGTH)
    recovery_hash = models.CharField(max_length=128)
    created_at = models.DateTimeField(default=timezone.now)
    last_merge = models.JSONField(null=True)  # see merge_news.py

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = login_name(self.display_name)
        super().save(*args, **kwargs)

    def issue_recovery_code(self) -> str:
        """Replace the code, keeping only its hash. The caller saves."""
        code = "-".join(get_random_string(4, _CODE_LETTERS) for _ in range(_CODE_GROUPS))
        self.recovery_hash = make_password(_bare_code(code))
        return code

    def check_recovery_code(self, code: str) -> bool:
        return check_password(_bare_code(code), self.recovery_hash)
