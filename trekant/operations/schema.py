"""Where a database stands among this release's migrations."""

from django.apps.registry import Apps
from django.core.management import CommandError
from django.db import connections
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

Part = tuple[str, str]  # a table, and the name of one of its columns, indexes or constraints


class Schema:
    """The state of a database when this was made.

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

    def refuse_later(self, name: object) -> None:
        if self._loader.applied_migrations.keys() - self._loader.disk_migrations.keys():
            raise CommandError(f"A newer release wrote {name}. Upgrade first.")

    def apps(self) -> Apps:
        """Give the models that fit its tables."""
        return self._loader.project_state([_key(step) for step in self.applied]).apps

    def complete_the_record(self) -> None:
        """Call this before migrating further."""
        for step in self._unrecorded:
            self._executor.record_migration(step)

    def _has_happened(self, step: Migration) -> bool:
        """A migration that changes no name is not seen, so it must bear a second run."""
        database, recorded = self._executor.connection, self._loader.applied_migrations
        parents = self._loader.graph.node_map[_key(step)].parents
        if not all(parent.key in recorded for parent in parents):
            return False
        before, after = (
            _parts_of(self._loader.project_state(_key(step), at_end=at_end).apps)
            for at_end in (False, True)
        )
        changed = before ^ after
        found: set[Part] = set()
        with database.cursor() as cursor:
            look = database.introspection
            for table in {table for table, _ in changed} & set(look.table_names(cursor)):
                columns = [column.name for column in look.get_table_description(cursor, table)]
                found |= {
                    (table, name) for name in (*columns, *look.get_constraints(cursor, table))
                }
        return bool(changed) and changed & found == changed & after


def apply(steps: list[Migration], alias: str) -> None:
    MigrationExecutor(connections[alias]).migrate([], plan=[(step, False) for step in steps])


def _key(step: Migration) -> tuple[str, str]:
    return step.app_label, step.name


def _parts_of(registry: Apps) -> set[Part]:
    parts: set[Part] = set()
    for model in registry.get_models(include_auto_created=True):
        meta = model._meta
        names = [field.column for field in meta.local_concrete_fields]
        names += [each.name for each in (*meta.indexes, *meta.constraints)]
        parts |= {(meta.db_table, str(name)) for name in names}
    return parts
