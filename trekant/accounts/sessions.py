"""Releases 1 and 2 kept a sign-in as a Django session. It becomes a device at its next visit.

No migration can do that: only the secret key tells which sessions a new password has ended.
"""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.people.visitors import Request, admit
from games.words.notices import Refused

from . import recovery
from .models import User

GRACE = 600  # seconds that the session lasts afterwards, in case the answer gets lost
PUSH_COOKIE = "trekant_push"  # held the id of the browser's subscription


class StoredSignIns(MiddlewareMixin):
    def process_view(self, request: Request, view: object, *arguments: Any) -> None:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if not key or request.device or hasattr(view, "is_for_anyone"):
            return
        request.session = session = SessionStore(key)
        user = auth.get_user(request)
        if not isinstance(user, User):
            return  # perhaps it is another site's, on another port
        with suppress(Refused):
            admit(request, user.player)
            recovery.start_showing(request, session.get("recovery_seed", ""))
            with suppress(ValidationError):
                own = user.player.subscriptions.filter(pk=request.COOKIES.get(PUSH_COOKIE, ""))
                own.update(device=request.device)
            session.set_expiry(GRACE)
            session.save()

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        if hasattr(request, "session") and request.device and request.session.modified:
            for name in (settings.SESSION_COOKIE_NAME, PUSH_COOKIE):
                response.delete_cookie(name, samesite="Lax")
        return response
