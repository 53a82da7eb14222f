"""Releases 1 and 2 kept a sign-in as a Django session. `trekant migrate` makes each a device.

No migration file can do that: only the secret key tells which sessions a new password has ended,
and `restore` puts that key in place after it has migrated.
"""

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from games.people import devices

from .models import User


def turn_into_devices() -> None:
    """A session that this key cannot read is left, since the right key may yet be set."""
    SessionStore.clear_expired()
    for key in list(Session.objects.values_list("pk", flat=True)):
        request = HttpRequest()
        request.session = session = SessionStore(key)
        with transaction.atomic():
            user = auth.get_user(request)
            if isinstance(user, User):
                device = devices.locked(key)
                devices.add(device, user.player)
                device.residences.update(recovery_seed=session.get("recovery_seed", ""))
            if session.keys():
                session.delete()
