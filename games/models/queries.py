"""The reads that every tap and poll makes. In SQL, since composing them took a quarter of a tap."""

from django.db import connection
from django.db.models import BigIntegerField

from games.words.notes import Remark

from .device import Device
from .game import Game, Seat
from .player import Player

# Numbers, text and booleans, which both databases give back as the model has them.
_SEAT_COLUMNS = [field.attname for field in Seat._meta.fields]
_GAME_BY_SEAT = (
    "SELECT game.*, "
    + ", ".join(f'seat."{column}" AS seat_{column}' for column in _SEAT_COLUMNS)
    + ", player.portrait,"
    " EXISTS(SELECT 1 FROM games_subscription WHERE player_id = seat.player_id) AS gets_messages"
    " FROM games_game game JOIN games_seat seat ON seat.game_id = game.id"
    " LEFT JOIN games_player player ON player.id = seat.player_id"
    ' WHERE game.id = %s ORDER BY seat."index"'
)
_DEVICE_COLUMNS = [field.attname for field in Device._meta.fields]
_PEOPLE_BY_DEVICE = (
    "SELECT player.*, "
    + ", ".join(f'device."{column}" AS device_{column}' for column in _DEVICE_COLUMNS)
    + " FROM games_device device JOIN games_residence residence ON residence.device_id = device.id"
    " JOIN games_player player ON player.id = residence.player_id"
    ' WHERE device."key" = %s ORDER BY residence.id'
)
_REMARKS = 'SELECT round_number, "after", seat, kind FROM games_note WHERE game_id = %s ORDER BY id'
_REVISION = "SELECT version + chatter FROM games_game WHERE id = %s"


def load_game(game_id: int) -> Game | None:
    """With its seats. One query, so that both are of the same moment."""
    if game_id > BigIntegerField.MAX_BIGINT:
        return None
    rows = list(Game.objects.raw(_GAME_BY_SEAT, [game_id]))
    if not rows:
        return None
    game = rows[0]
    game.seating = []
    for row in rows:
        values = [getattr(row, f"seat_{column}") for column in _SEAT_COLUMNS]
        seat = Seat.from_db(connection.alias, _SEAT_COLUMNS, values)
        seat.game, seat.portrait = game, vars(row)["portrait"]
        seat.gets_messages = vars(row)["gets_messages"]
        game.seating.append(seat)
    return game


def load_device(key: str) -> tuple[Device | None, list[Player]]:
    """With its people. One that nobody is on counts as unknown."""
    people = list(Player.objects.raw(_PEOPLE_BY_DEVICE, [key]))
    if not people:
        return None, []
    values = [getattr(people[0], f"device_{column}") for column in _DEVICE_COLUMNS]
    return Device.from_db(connection.alias, _DEVICE_COLUMNS, values), people


def load_remarks(game_id: int) -> list[Remark]:
    with connection.cursor() as cursor:
        cursor.execute(_REMARKS, [game_id])
        return [Remark(*row) for row in cursor.fetchall()]


def load_revision(game_id: int) -> int | None:
    if game_id > BigIntegerField.MAX_BIGINT:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_REVISION, [game_id])
        row = cursor.fetchone()
    return row[0] if row else None
