from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password, make_password
from django.db import models
from django.utils import timezone

from games.people.codes import bare, folded

from .spelling import login_name, plain, stored_forms

NAME_LENGTH = 30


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

    def set_recovery_code(self, code: str) -> None:
        self.recovery_hash = make_password(folded(code))

    def check_recovery_code(self, code: str) -> bool:
        """A code from before release 4 was hashed as it is spelled, and no hash can be migrated."""
        return any(check_password(each, self.recovery_hash) for each in {folded(code), bare(code)})
