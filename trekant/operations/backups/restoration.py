"""Loading a backup: into the site's database, or as a rehearsal."""

import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, transaction

from trekant.models import Night

from ..databases import Schema, apply_migrations, describe_database, migrate, sqlite_file
from .contents import contents_of, is_a_sites_own
from .drafts import draft_in, opened
from .keys import take_key, time_taken
from .rotation import local_time
from .rows import SELF_MADE, copy_rows, holds_data
from .soundness import faults_of, require_sound


def restore(source: Path) -> list[str]:
    """Load it into an empty database, all or nothing. Returns what the owner should know."""
    must_go = is_a_sites_own(source)  # which raises for a missing file, where SQLite would make it
    _require_empty()  # or it would be migrated
    with draft_in(settings.DATA_DIR) as draft, _upgraded(source, draft, source) as alias:
        migrate()
        with transaction.atomic():
            _require_empty()  # a site that still runs may have had a visitor meanwhile
            for model in (*SELF_MADE, Night):
                model.objects.all().delete()
            copy_rows(alias, DEFAULT_DB_ALIAS)
            key_news = take_key(alias)
        taken = None if must_go else time_taken(alias)
        news = [
            f"Restored {contents_of(draft)} into {describe_database()}",
            f"The site is back at {local_time(taken) if taken else 'the time of that file'}. "
            "If it was used after that, every erasure and sign-out since is undone: people who "
            "deleted their data have it back, and signed-out browsers, old passwords and withdrawn "
            "links work again. Then tell your players, so that they can do those things once more.",
        ]
    if key_news:
        news.append(key_news)
    if must_go:
        news.append(
            f"{source} still holds everyone's data, and nothing erases it there. "
            "Delete it, with its -wal and -shm files, once the site looks right."
        )
    return news


def rehearse(backup: Path, name: str) -> None:
    """Do as `restore` would, into a database that is thrown away."""
    with (
        _upgraded(backup, backup.with_name("upgraded"), name) as source,
        opened(backup.with_name("restored")) as target,
    ):
        apply_migrations(Schema(target).pending, target)
        with transaction.atomic(target):
            copy_rows(source, target)


def _require_empty() -> None:
    if holds_data(DEFAULT_DB_ALIAS, Schema(DEFAULT_DB_ALIAS).apps()):
        how = "see docs/deployment.md."
        if file := sqlite_file():
            data = shlex.quote(str(file.parent))
            how = f'mv {data}/{file.name}* "$(mktemp -d {data}/old.XXXX)"'
        raise CommandError(
            f"Nothing is restored, since {describe_database()} is not empty. "
            f"Stop the site, and move that aside first: {how}"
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
            schema.refuse_newer_release(name)
            require_sound(alias, name)
            schema.record_interrupted()
            apply_migrations(schema.pending, alias)
            yield alias
