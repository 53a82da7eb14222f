"""Which rows a backup is for, and how they get from one database to another."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast

from daily.models import Day
from games.models import RateCount, Receipt, Transfer
from trekant.models import Installation, Night

# What a server writes by itself, so that a site which has only been started has rows there.
SELF_MADE = (Day, Installation)

_BATCH = 2000
# Apps and models whose rows are rebuilt by `migrate`, or matter for a day at most.
_PASSING = {"auth", "axes", "contenttypes"}
_PASSING |= {model._meta.label for model in (Night, RateCount, Receipt, Transfer)}


def lasting_models(registry: Apps = apps) -> list[type[Model]]:
    return [
        model
        for model in registry.get_models(include_auto_created=True)
        if not (model._meta.proxy or _PASSING & {model._meta.app_label, model._meta.label})
    ]


def data_tables(tables: list[str]) -> set[str]:
    """Pick those that visitors fill, in any release."""
    own = {"django_migrations", *(model._meta.db_table for model in SELF_MADE)}
    return set(tables) - own - _passing_tables()


def delete_passing_rows(alias: str) -> None:
    """Take them out of a backup, since some hold addresses, and none would be restored."""
    database = connections[alias]
    with transaction.atomic(alias), database.cursor() as cursor:
        for table in _passing_tables() & set(database.introspection.table_names()):
            cursor.execute(f"DELETE FROM {table}")


def _passing_tables() -> set[str]:
    passing = set(apps.get_models(include_auto_created=True)) - set(lasting_models())
    return {model._meta.db_table for model in passing}


def holds_data(alias: str, registry: Apps) -> bool:
    models = {model._meta.db_table: model for model in lasting_models(registry)}
    return any(models[name]._base_manager.using(alias).exists() for name in data_tables([*models]))


def copy_rows(source: str, target: str, registry: Apps = apps) -> None:
    """In a transaction on the target, whose commit checks the foreign keys. So any order will do.

    Values are inserted as they are, where `bulk_create` would renew a date with `auto_now`.
    """
    models, database = lasting_models(registry), connections[target]
    quoted = database.ops.quote_name
    with database.cursor() as cursor:
        for model in models:
            fields = model._meta.local_concrete_fields
            columns = ", ".join(quoted(str(field.column)) for field in fields)
            places = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
            rows = _rows(model, source, database)
            while batch := list(islice(rows, _BATCH)):
                cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _rows(model: type[Model], source: str, target: BaseDatabaseWrapper) -> Iterator[list[Any]]:
    """JSON travels as text, since Python has one None for its null and for SQL's."""
    fields = model._meta.local_concrete_fields
    text: TextField[str, str] = TextField()
    columns = [Cast(f.attname, text) if isinstance(f, JSONField) else f.attname for f in fields]
    kinds = [text if isinstance(field, JSONField) else field for field in fields]
    stored = model._base_manager.using(source).order_by("pk").values_list(*columns)
    for row in stored.iterator(_BATCH):
        yield [kind.get_db_prep_save(value, target) for kind, value in zip(kinds, row, strict=True)]
