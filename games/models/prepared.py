"""A prepared query is written as a queryset, but is turned into SQL only once.

Django takes longer to build and compile a small query than the database takes to answer it, so the
queries of a tap, and of the pages that are opened daily, are prepared.

The decorated function is called once, with a blank for each argument. It may therefore only use
its arguments as the values of lookups, and must not read the clock or the database. An argument is
a number, a text, a date, a time or a model instance.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import reduce, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BigIntegerField, DateTimeField, Expression, JSONField, Model, QuerySet

Arguments = ParamSpec("Arguments")
Instance = TypeVar("Instance", bound=Model)
Row = tuple[Any, ...]
_TIME: "DateTimeField[Any, Any]" = DateTimeField()


class _Position(int):
    """Among a statement's parameters, this stands for the argument at that position."""


class _Blank(Expression):
    def __init__(self, position: _Position) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self.position]


def as_parameter(value: Any) -> Any:
    if isinstance(value, datetime):
        return _TIME.get_db_prep_value(value, connection)
    return value.pk if isinstance(value, Model) else value


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled: tuple[str, Sequence[Any]] | None = None
        self.names: list[str] = []  # of the columns, once it has been run

    def run(self, arguments: Sequence[Any]) -> list[Row]:
        values = [as_parameter(each) for each in arguments]
        if any(isinstance(each, int) and each > BigIntegerField.MAX_BIGINT for each in values):
            return []

        def filled(parameters: Sequence[Any]) -> list[Any]:
            return [values[each] if type(each) is _Position else each for each in parameters]

        if self._compiled:
            with connection.cursor() as cursor:
                cursor.execute(self._compiled[0], filled(self._compiled[1]))
                return list(cursor.fetchall())
        rows: list[Row] = []
        positions = list(map(_Position, range(len(values))))

        def note(execute: Any, sql: str, parameters: Any, many: bool, context: Any) -> Any:
            if not any(each is own for each in parameters or () for own in positions):
                return execute(sql, parameters, many, context)  # Another wrapper has made this one.
            execute(sql, filled(parameters), many, context)
            rows.extend(context["cursor"].fetchall())
            self.names = [column[0] for column in context["cursor"].description]
            self._compiled = sql, parameters
            return None

        # The first time, Django runs the queryset, and its SQL is noted on the way to the database.
        with connection.execute_wrapper(note):
            list(self._build(*map(_Blank, positions)))
        return rows


def prepared_rows(
    build: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[Any]]:
    """Prepare a `values_list`. The values are the database's, so SQLite may give 1 for True."""
    statement = _Statement(build)
    return wraps(build)(lambda *arguments: statement.run(arguments))  # type: ignore[return-value]


def prepared_dicts(
    build: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[dict[str, Any]]]:
    """Prepare a `values`, as `prepared_rows` does."""
    statement = _Statement(build)

    @wraps(build)
    def run(*arguments: Any) -> list[dict[str, Any]]:
        return [dict(zip(statement.names, row, strict=True)) for row in statement.run(arguments)]

    return run  # type: ignore[return-value]


class _Part:
    """A part is the columns of one model among a row's, and makes instances of them."""

    def __init__(self, root: type[Model], path: str, start: int) -> None:
        steps = path.split("__") if path else []
        self.model = reduce(lambda at, step: at._meta.get_field(step).related_model, steps, root)  # type: ignore[arg-type, return-value]
        self.parent, _, self.attribute = path.rpartition("__")
        fields = self.model._meta.fields
        self.names = [each.attname for each in fields]
        self.lookups = ["__".join([*steps, each]) for each in self.names]
        self.columns = slice(start, start + len(fields))
        self.key = start + fields.index(self.model._meta.pk)
        self._json = [at for at, each in enumerate(fields) if isinstance(each, JSONField)]
        self._times = [at for at, each in enumerate(fields) if isinstance(each, DateTimeField)]

    def instance(self, row: Row) -> Model:
        """Both databases give JSON as text, and SQLite gives naive times."""
        values = list(row[self.columns])
        for at in self._json:
            values[at] = json.loads(values[at])
        for at in self._times:
            if values[at] and not values[at].tzinfo:
                values[at] = values[at].replace(tzinfo=UTC)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


class _Instances:
    def __init__(
        self, build: Callable[..., QuerySet[Any]], related: Sequence[str], extras: Sequence[str]
    ) -> None:
        self._build, self._related, self._extras = build, related, extras
        self._parts: dict[str, _Part] = {}
        self._statement = _Statement(self._with_columns)

    def _with_columns(self, *blanks: _Blank) -> QuerySet[Any, Any]:
        found, lookups = self._build(*blanks), list[str]()
        for path in ("", *self._related):
            self._parts[path] = _Part(found.model, path, len(lookups))
            lookups += self._parts[path].lookups
        return found.values_list(*lookups, *self._extras)

    def __call__(self, *arguments: Any) -> list[Any]:
        shared: dict[tuple[str, Any], Model] = {}
        return [self._instance(row, shared) for row in self._statement.run(arguments)]

    def _instance(self, row: Row, shared: dict[tuple[str, Any], Model]) -> Model:
        made = {"": self._parts[""].instance(row)}
        for path in self._related:
            part = self._parts[path]
            if (key := row[part.key]) is not None:
                if (path, key) not in shared:
                    shared[path, key] = part.instance(row)
                made[path] = shared[path, key]
                setattr(made[part.parent], part.attribute, made[path])
        for name, value in zip(self._extras, row[len(row) - len(self._extras) :], strict=True):
            setattr(made[""], name, value)
        return made[""]


def prepared(
    *related: str, extras: Sequence[str] = ()
) -> Callable[[Callable[Arguments, QuerySet[Instance]]], Callable[Arguments, list[Instance]]]:
    """Prepare a query for instances, with those that are `related` and the annotations in `extras`.

    Name a path after the shorter ones that it runs through. Rows share their related instances.
    """
    return lambda build: _Instances(build, related, extras)  # type: ignore[return-value]


def first(found: Sequence[Instance]) -> Instance | None:
    return found[0] if found else None
