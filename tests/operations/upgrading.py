"""The two ways in which an earlier release's data reaches this one."""

import shutil
import sqlite3
from contextlib import closing

import psycopg

SCHEMA = """
from django.core.management import call_command
from django.core.management.commands.migrate import Command
for app, name in {}:
    call_command(Command(), app, name, verbosity=0)
"""
LATEST = "SELECT app, max(name) FROM django_migrations GROUP BY app"
OUR_TABLES = ("accounts_", "games_", "daily_", "django_session")


def in_place(site, backup):
    """Leaves the site's database as that release left it, for `serve` to migrate."""
    if "DATABASE_URL" not in site.settings:
        site.data_dir.mkdir()
        shutil.copy(backup, site.data_dir / "trekant.sqlite3")
        return
    with (
        closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True)) as old,
        psycopg.connect(site.settings["DATABASE_URL"], options="-c timezone=UTC") as new,
    ):
        schema = SCHEMA.format(old.execute(LATEST).fetchall())
        made = site.run("shell", "--no-imports", "--command", schema)
        assert made.returncode == 0, made.stderr
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table.startswith(OUR_TABLES):
                _copy_table(table, old, new)


def _copy_table(table, old, new):
    rows = old.execute(f"SELECT * FROM {table}")
    columns = [column for column, *_ in rows.description]
    with new.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    if "id" in columns and table != "games_subscription":  # whose ids are random
        new.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def by_restore(site, backup):
    restored = site.run("restore", shutil.copy(backup, site.data_dir.parent))
    assert restored.returncode == 0, restored.stderr
