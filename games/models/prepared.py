"""A query that the ORM composes once. Composing it anew took a quarter of each tap."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BigIntegerField, QuerySet


class Prepared:
    def __init__(self, by_id: Callable[[int], QuerySet[Any, Any]]) -> None:
        """`by_id` gives a `values_list` whose only parameter is that id."""
        self._by_id = by_id

    @cached_property
    def _composed(self) -> tuple[Any, str, Any]:
        compiler = self._by_id(1).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        return compiler, sql, compiler.get_converters([column for column, *_ in compiler.select])

    def rows(self, pk: int) -> list[Sequence[Any]]:
        if pk > BigIntegerField.MAX_BIGINT:
            return []
        compiler, sql, converters = self._composed
        with connection.cursor() as cursor:
            cursor.execute(sql, [pk])
            return list(compiler.apply_converters(cursor.fetchall(), converters))
