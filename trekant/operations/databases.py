"""The commands ask here which database the site uses, lock it, and see how far it is migrated."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

_MIGRATION_LOCK, _BACKUP_LOCK = 0x7472656B, 0x7472656C  # All servers must use the same numbers.


def sqlite_file() -> Path | None:
    """Return the site's database file, which need not exist, or None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def describe_database() -> str:
    """Name the site's database for a message, without its password."""
    if file := sqlite_file():
        return f"the SQLite database {file}"
    given = connection.settings_dict
    host = given["OPTIONS"].get("host") or given["HOST"] or os.environ.get("PGHOST")
    port = f", port {given['PORT']}" if given["PORT"] else ""
    return f"the PostgreSQL database {given['NAME']} at {host or 'the local socket'}{port}"


def require_database() -> None:
    """Refuse a missing SQLite file, which connecting would create."""
    if (file := sqlite_file()) and not file.exists():
        raise CommandError(f"There is no database at {file}. Is TREKANT_DATA_DIR right?")


def require_migrated() -> None:
    require_database()
    schema, name = Schema(DEFAULT_DB_ALIAS), describe_database()
    schema.refuse_newer_release(name)
    if schema.pending:
        raise CommandError(f"Run `trekant migrate` first, since {name} is not migrated.")


@contextmanager
def database_errors() -> Iterator[None]:
    """Turn a database error into a command's one-line error."""
    try:
        yield
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        where = "DATABASE_URL" if connection.vendor == "postgresql" else "TREKANT_DATA_DIR"
        raise CommandError(f"Cannot use the database (see {where}): {cause}") from None


def migrate() -> None:
    with closing(connection):
        call_command("migrate", verbosity=0, interactive=False)


def migration_lock() -> AbstractContextManager[bool]:
    """Wait until no other server is migrating."""
    if connection.vendor == "postgresql":
        _require_utf8()
    return _advisory_lock(f"SELECT true FROM pg_advisory_xact_lock({_MIGRATION_LOCK})")


def backup_lock() -> AbstractContextManager[bool]:
    """Yield True with the lock held, or False at once if another server is backing up."""
    return _advisory_lock(f"SELECT pg_try_advisory_xact_lock({_BACKUP_LOCK})")


@contextmanager
def _advisory_lock(statement: str) -> Iterator[bool]:
    """Hold a lock in a second connection's transaction, since a pooler keeps session locks."""
    if connection.vendor != "postgresql":
        yield True
        return
    with closing(connections[DEFAULT_DB_ALIAS].copy()) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(statement)
        yield cursor.fetchone()[0]
        cursor.execute("ROLLBACK")


def _require_utf8() -> None:
    """Refuse other encodings. In SQL_ASCII, the default with no locale, æ counts as two letters."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding != "UTF8":
        raise DatabaseError(
            f"its encoding is {encoding} and not UTF8, so it cannot hold every name. Make one with "
            "`createdb --encoding UTF8 --locale C --template template0`, and move any data there "
            "with `trekant backup` and `trekant restore`."
        )


class Schema:
    """A schema lists the migrations that a database has had, and those that are pending.

    Django records a migration that makes an index only after its commit. If the process is killed
    between the two, the migration has happened and cannot run again. It counts as applied here.
    """

    def __init__(self, alias: str) -> None:
        self._executor = MigrationExecutor(connections[alias])
        self._loader = self._executor.loader
        leaves = self._loader.graph.leaf_nodes()
        steps = [step for step, _ in self._executor.migration_plan(leaves, clean_start=True)]
        recorded = self._loader.applied_migrations
        self._unrecorded = [s for s in steps if _key(s) not in recorded and self._has_happened(s)]
        self.applied = [s for s in steps if _key(s) in recorded or s in self._unrecorded]
        self.pending = [s for s in steps if s not in self.applied]

    @property
    def is_ours(self) -> bool:
        return any(step.app_label == "games" for step in self.applied)

    def refuse_newer_release(self, name: object) -> None:
        if self._loader.applied_migrations.keys() - self._loader.disk_migrations.keys():
            raise CommandError(f"A newer release wrote {name}. Upgrade first.")

    def apps(self) -> Apps:
        """Return the historical models that match the database's tables."""
        return self._loader.project_state([_key(step) for step in self.applied]).apps

    def record_interrupted(self) -> None:
        """Record the migrations that ran without being recorded, so that the next ones can run."""
        for step in self._unrecorded:
            self._executor.record_migration(step)

    def _has_happened(self, step: Migration) -> bool:
        """Look for the names that `step` adds or removes. One with none must be safe to repeat."""
        database, recorded = self._executor.connection, self._loader.applied_migrations
        parents = self._loader.graph.node_map[_key(step)].parents
        if not all(parent.key in recorded for parent in parents):
            return False
        before, after = (
            _names_in(self._loader.project_state(_key(step), at_end=at_end).apps)
            for at_end in (False, True)
        )
        changed = before ^ after
        found: set[tuple[str, str]] = set()
        with database.cursor() as cursor:
            look = database.introspection
            for table in {table for table, _ in changed} & set(look.table_names(cursor)):
                names = [column.name for column in look.get_table_description(cursor, table)]
                found |= {(table, name) for name in (*names, *look.get_constraints(cursor, table))}
        return bool(changed) and changed & found == changed & after


def apply_migrations(steps: list[Migration], alias: str) -> None:
    MigrationExecutor(connections[alias]).migrate([], plan=[(step, False) for step in steps])


def _key(step: Migration) -> tuple[str, str]:
    return step.app_label, step.name


def _names_in(registry: Apps) -> set[tuple[str, str]]:
    """Return each column, index and constraint as a pair of its table and its name."""
    pairs: set[tuple[str, str]] = set()
    for model in registry.get_models(include_auto_created=True):
        meta = model._meta
        names = [field.column for field in meta.local_concrete_fields]
        names += [each.name for each in (*meta.indexes, *meta.constraints)]
        pairs |= {(meta.db_table, str(name)) for name in names}
    return pairs
