from typing import Any

from django.core.management.commands import migrate

from trekant.accounts import sessions
from trekant.operations.backups import snapshots
from trekant.operations.backups.copying import holds_data
from trekant.operations.databases import Schema, database_errors, describe_database, migration_lock


class Command(migrate.Command):
    help = "Bring the database up to date, after keeping a copy to go back to. `serve` does too."

    def handle(self, *args: Any, **options: Any) -> None:
        alias, is_dry_run = options["database"], options["plan"] or options["check_unapplied"]
        with database_errors(), migration_lock():
            schema = Schema(alias)
            schema.refuse_newer_release(describe_database())
            if not is_dry_run:
                schema.record_interrupted()
            if schema.pending and not is_dry_run and holds_data(alias, schema.apps()):
                snapshots.keep_upgrade_copy()
            super().handle(*args, **options)
            if not is_dry_run:
                snapshots.delete_old_upgrade_copies()
            if not (is_dry_run or Schema(alias).pending):
                sessions.turn_into_devices()
