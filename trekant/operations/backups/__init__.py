"""A backup is an SQLite file, whichever database the site runs on, and restores into either."""

from typing import TYPE_CHECKING

import django
from django.apps import apps

if TYPE_CHECKING:
    from .rotation import Backup


def back_up_for_the_night(is_first: bool) -> "Backup":
    """Make the nightly backup in a process of its own, which has not yet set Django up."""
    if not apps.ready:
        django.setup()
    from .snapshots import back_up_dated

    return back_up_dated(may_be_empty=not is_first)
