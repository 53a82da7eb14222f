"""This is the WSGI application that `serve` and `runserver` run."""

import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from .operations.postgres import STATEMENT_SECONDS


def _load() -> WSGIApplication:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trekant.settings")
    site = get_wsgi_application()
    from .operations.middleware import for_this_machine, utf8_only  # It needs Django set up.

    # Only requests get a time limit on PostgreSQL, since a migration or a backup may take minutes.
    settings.DATABASES["default"]["TIME_LIMIT"] = STATEMENT_SECONDS
    return for_this_machine(utf8_only(site)) if settings.DEBUG else utf8_only(site)


application = _load()
