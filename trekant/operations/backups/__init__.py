"""A backup is an SQLite file, whichever database the site runs on, and restores into either."""

from typing import TYPE_CHECKING

import django
from django.apps import apps

if TYPE_CHECKING:
    from .rotation import Backup


def back_up_for_the_night(is_first: bool) -> "Backup":
    """This runs in a searcher's process, which must load Django before it imports a model."""
    if not apps.ready:
        django.setup()
    from .snapshots import back_up_dated

    return back_up_dated(may_be_empty=not is_first)
