"""Every tap and poll makes these queries. They are raw SQL, as the ORM took a third of a tap."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, JSONField, Model

from games.words.tablemates import LogNote

from .game import Game, Seat
from .people import Device, Player

Row = TypeVar("Row", bound=Model)


class _Columns(Generic[Row]):
    """This selects all of one model's columns in SQL, and builds instances from the rows."""

    def __init__(self, model: type[Row], alias: str) -> None:
        self.model, self.fields = model, model._meta.fields
        self.names = [field.attname for field in self.fields]
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in self.fields)

    def instance(self, values: Sequence[Any]) -> Row:
        """Build an instance. Both databases give JSON as text, and SQLite gives naive times."""
        converted = list(values)
        for index, (field, value) in enumerate(zip(self.fields, values, strict=True)):
            if isinstance(field, JSONField):
                converted[index] = None if value is None else json.loads(value)
            elif isinstance(value, datetime) and value.tzinfo is None:
                converted[index] = value.replace(tzinfo=UTC)
        return self.model.from_db(connection.alias, self.names, converted)


_GAME, _SEAT = _Columns(Game, "game"), _Columns(Seat, "seat")
_GAME_FIELDS = {field.name: field for field in _GAME.fields}
_DEVICE, _PLAYER = _Columns(Device, "device"), _Columns(Player, "player")

_GAME_BY_SEAT = f"""
    SELECT {_GAME.sql}, {_SEAT.sql}, player.portrait,
        EXISTS(SELECT 1 FROM games_subscription WHERE player_id = seat.player_id AND turns)
    FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    LEFT JOIN games_player player ON player.id = seat.player_id
    WHERE game.id = %s ORDER BY seat."index"
"""
_PEOPLE_BY_DEVICE = f"""
    SELECT residence.secret, residence.chosen, {_DEVICE.sql}, {_PLAYER.sql}
    FROM games_device device JOIN games_residence residence ON residence.device_id = device.id
    JOIN games_player player ON player.id = residence.player_id
    WHERE device."key" = %s ORDER BY residence.id
"""
_NOTES = 'SELECT round_number, "after", seat, kind FROM games_note WHERE game_id = %s ORDER BY id'
_REVISION = "SELECT version + chatter FROM games_game WHERE id = %s"


def _rows(sql: str, key: int | str) -> list[tuple[Any, ...]]:
    if isinstance(key, int) and key > BigIntegerField.MAX_BIGINT:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, [key])
        return list(cursor.fetchall())


def load_game(game_id: int) -> Game | None:
    """Load a game and its seats in one query, so that both are from the same moment."""
    rows, split = _rows(_GAME_BY_SEAT, game_id), len(_GAME.names)
    if not rows:
        return None
    game = _GAME.instance(rows[0][:split])
    game.seat_list = []
    for *columns, portrait, gets_messages in rows:
        seat = _SEAT.instance(columns[split:])
        seat.game, seat.portrait, seat.gets_messages = game, portrait, gets_messages
        game.seat_list.append(seat)
    return game


def load_device(
    key: str, secrets: Collection[str]
) -> tuple[Device | None, list[Player], Player | None]:
    """Return a device, its people in order of arrival, and the one who is playing.

    Only the people that these secrets open are loaded. A device with none counts as unknown.
    """
    rows = [row for row in _rows(_PEOPLE_BY_DEVICE, key) if not row[0] or row[0] in secrets]
    if not rows:
        return None, [], None
    split = 2 + len(_DEVICE.names)
    device = _DEVICE.instance(rows[0][2:split])
    device.secrets |= {row[0] for row in rows}
    people = {row[split]: _PLAYER.instance(row[split:]) for row in rows}
    last_chosen = max(rows, key=lambda row: row[1])
    return device, list(people.values()), people[last_chosen[split]]


def load_notes(game_id: int) -> list[LogNote]:
    return [LogNote(*row) for row in _rows(_NOTES, game_id)]


def load_revision(game_id: int) -> int | None:
    return next((revision for (revision,) in _rows(_REVISION, game_id)), None)


def compare_and_set(game: Game, changes: Mapping[str, Any]) -> bool:
    """Write the changes unless the stored version differs, and tell whether they were written."""
    fields = [_GAME_FIELDS[name] for name in changes]
    values = [
        field.get_db_prep_save(value.pk if isinstance(value, Model) else value, connection)
        for field, value in zip(fields, changes.values(), strict=True)
    ]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        sql = f"UPDATE games_game SET {assignments} WHERE id = %s AND version = %s"
        cursor.execute(sql, [*values, game.pk, game.version])
        return bool(cursor.rowcount)
