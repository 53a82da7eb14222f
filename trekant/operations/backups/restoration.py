"""Loading a backup: into the site's database, or as a rehearsal."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, transaction

from trekant.models import Installation

from ..schema import Schema, apply
from ..upkeep import migrate, site_database
from .contents import Contents, contents_of
from .drafts import draft_in, opened
from .keys import take_key
from .rows import copy_rows, holds_data
from .soundness import faults_of, require_sound


def restore(source: Path) -> tuple[Contents | None, str]:
    """Into an empty database, all or nothing. Also returns any news of the secret key."""
    source.open("rb").close()  # SQLite would create a missing file
    _require_empty()  # or it would be migrated
    with draft_in(settings.DATA_DIR) as draft, _upgraded(source, draft, source) as alias:
        migrate()
        with transaction.atomic():
            _require_empty()  # a site that still runs may have had a visitor meanwhile
            Installation.objects.all().delete()
            copy_rows(alias, DEFAULT_DB_ALIAS)
            news = take_key(alias)
        return contents_of(draft), news


def rehearse(backup: Path, name: str) -> None:
    """Do as `restore` would, into a database that is thrown away."""
    with (
        _upgraded(backup, backup.with_name("upgraded"), name) as source,
        opened(backup.with_name("restored")) as target,
    ):
        apply(Schema(target).pending, target)
        with transaction.atomic(target):
            copy_rows(source, target)


def _require_empty() -> None:
    if holds_data(DEFAULT_DB_ALIAS, Schema(DEFAULT_DB_ALIAS).apps()):
        raise CommandError(
            f"Nothing is restored, since {site_database()} is not empty. "
            "Move it aside first: see docs/deployment.md."
        )


@contextmanager
def _upgraded(source: Path, draft: Path, name: object) -> Iterator[str]:
    """The file may be from an earlier release, and is left as it is."""
    with faults_of(name):
        with closing(sqlite3.connect(source)) as file:
            file.execute("SELECT count(*) FROM sqlite_master").fetchall()  # VACUUM blames the draft
            file.execute("VACUUM INTO ?", [str(draft)])
        with opened(draft) as alias:
            schema = Schema(alias)
            if not schema.is_ours:
                raise CommandError(f"{name} is not a Trekantdomino database.")
            schema.refuse_later(name)
            require_sound(alias, name)
            apply(schema.pending, alias)
            yield alias
