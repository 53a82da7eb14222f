"""Recovery as a way to authenticate, so that django-axes throttles it as it does logins."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest

from .models import User
from .spelling import login_name


class RecoveryCodeBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        if "recovery_code" not in credentials:
            return None
        user = User.objects.filter(username=login_name(credentials["username"])).first()
        if user and user.check_recovery_code(credentials["recovery_code"]):
            return user
        return None
