"""The write that every move makes. The ORM composes it once, as for the reads in loading.py."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models.sql import UpdateQuery
from django.utils import timezone

from .game import Game

_A_MOVE = {"moves": "", "turn": 0, "moved_at": timezone.now(), "version": 0}  # any values


@cache
def _move_statement() -> str:
    query = Game.objects.filter(pk=1).filter(version=1).query.chain(UpdateQuery)
    assert isinstance(query, UpdateQuery)
    query.add_update_values(_A_MOVE)
    return str(query.get_compiler(DEFAULT_DB_ALIAS).as_sql()[0])


def store_if_unchanged(game: Game, changes: dict[str, Any]) -> bool:
    """False if the stored game no longer has this one's version."""
    if changes.keys() != _A_MOVE.keys():
        return bool(Game.objects.filter(pk=game.pk, version=game.version).update(**changes))
    values = {**changes, "moved_at": connection.ops.adapt_datetimefield_value(changes["moved_at"])}
    with connection.cursor() as cursor:
        cursor.execute(_move_statement(), [*map(values.get, _A_MOVE), game.pk, game.version])
        return bool(cursor.rowcount)
