from typing import Any

from django.core.management.commands import migrate

from trekant.accounts import sessions
from trekant.operations.backups import upgrades
from trekant.operations.backups.rows import holds_data
from trekant.operations.schema import Schema
from trekant.operations.upkeep import database_errors, site_database, turn_to_migrate


class Command(migrate.Command):
    help = "Bring the database up to date, after keeping a copy to go back to. `serve` does too."

    def handle(self, *args: Any, **options: Any) -> None:
        alias, only_asks = options["database"], options["plan"] or options["check_unapplied"]
        with database_errors(), turn_to_migrate():
            schema = Schema(alias)
            schema.refuse_later(site_database())
            if not only_asks:
                schema.complete_the_record()
            if schema.pending and not only_asks and holds_data(alias, schema.apps()):
                upgrades.keep_copy()
            super().handle(*args, **options)
            if not only_asks:
                upgrades.delete_old_copies()
            if not (only_asks or Schema(alias).pending):
                sessions.turn_into_devices()
