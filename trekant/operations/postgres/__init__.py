"""The settings for PostgreSQL are made here. They select the backend in base.py."""

from importlib.util import find_spec
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

STATEMENT_SECONDS = 8


def settings_for(url: str) -> dict[str, Any]:
    try:
        parsed = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        # The message leaves out the value, which may hold a password.
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs psycopg: install the extra [postgres].")
    given: Any = parsed.get("OPTIONS", {})
    # These options give up on a host that is gone, but not on a server that is frozen.
    options = {"connect_timeout": 3, "tcp_user_timeout": 5000, **given}
    return {**parsed, "ENGINE": __name__, "OPTIONS": options}
