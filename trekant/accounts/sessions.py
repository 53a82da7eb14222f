"""Releases 1 and 2 kept a sign-in as a Django session. `trekant migrate` makes each a device.

No migration file can do that: only the secret key tells which sessions a new password has ended,
and `restore` puts that key in place after it has migrated.
"""

from contextlib import suppress

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.http import HttpRequest

from games.people import devices

from .models import User


def turn_into_devices() -> None:
    """Convert each session that this secret key can read. Others may yet get the right key."""
    SessionStore.clear_expired()
    for key, signed in list(Session.objects.values_list("pk", "session_data")):
        session = SessionStore(key)
        with suppress(signing.BadSignature):
            signing.loads(signed, salt=session.key_salt)  # raises, where a session only logs
            _turn_into_device(key, session)


@transaction.atomic
def _turn_into_device(key: str, session: SessionStore) -> None:
    request = HttpRequest()
    request.session = session
    user = auth.get_user(request)
    if isinstance(user, User):
        device = devices.locked(key)
        devices.add(device, user.player)
        device.residences.update(recovery_seed=session.get("recovery_seed", ""))
    session.delete(key)
