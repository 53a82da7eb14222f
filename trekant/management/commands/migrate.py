from typing import Any

from django.core.management.commands import migrate

from trekant.accounts import sessions
from trekant.operations.backups import upgrades
from trekant.operations.backups.rows import holds_data
from trekant.operations.databases import Schema, database_errors, describe_database, migration_lock


class Command(migrate.Command):
    help = "Bring the database up to date, after keeping a copy to go back to. `serve` does too."

    def handle(self, *args: Any, **options: Any) -> None:
        alias, only_asks = options["database"], options["plan"] or options["check_unapplied"]
        with database_errors(), migration_lock():
            schema = Schema(alias)
            schema.refuse_newer_release(describe_database())
            if not only_asks:
                schema.record_interrupted()
            if schema.pending and not only_asks and holds_data(alias, schema.apps()):
                upgrades.keep_copy()
            super().handle(*args, **options)
            if not only_asks:
                upgrades.delete_old_copies()
            if not (only_asks or Schema(alias).pending):
                sessions.turn_into_devices()
