"""Every tap and poll makes these queries. Its reads are prepared, and its writes are raw SQL."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Exists, F, Model, OuterRef, QuerySet

from games.words.tablemates import LogNote

from .game import Game, Note, Seat
from .people import Device, Player, Residence
from .prepared import as_parameter, first, prepared, prepared_rows

SEAT_EXTRAS = ("portrait", "gets_messages")


def seats_in_full(**lookups: Any) -> QuerySet[Seat]:
    """Select seats with the annotations in SEAT_EXTRAS."""
    subscribed = Player.objects.filter(pk=OuterRef("player"), subscriptions__turns=True)
    return Seat.objects.filter(**lookups).annotate(  # type: ignore[no-redef]
        portrait=F("player__portrait"),
        gets_messages=Exists(subscribed),
    )


def games_of(seats: list[Seat]) -> list[Game]:
    """Give each game its seats. One query has read both, so they are from the same moment."""
    seat_lists: dict[Game, list[Seat]] = {}
    for seat in seats:
        seat_lists.setdefault(seat.game, []).append(seat)
    for game, seat_list in seat_lists.items():
        game.seat_list = seat_list
    return list(seat_lists)


@prepared("game", extras=SEAT_EXTRAS)
def _seats_at(game_id: int) -> QuerySet[Seat]:
    return seats_in_full(game=game_id)


def load_game(game_id: int) -> Game | None:
    return first(games_of(_seats_at(game_id)))


@prepared("device", "player")
def _residences_at(key: str) -> QuerySet[Residence]:
    return Residence.objects.filter(device__key=key).order_by("pk")


def load_device(
    key: str, secrets: Collection[str]
) -> tuple[Device | None, list[Player], Player | None]:
    """Return a device, its people in order of arrival, and the one who is playing.

    Only the people that these secrets open are loaded. A device with none counts as unknown.
    """
    usable = [each for each in _residences_at(key) if not each.secret or each.secret in secrets]
    if not usable:
        return None, [], None
    device = usable[0].device
    device.secrets |= {each.secret for each in usable}
    people = list(dict.fromkeys(each.player for each in usable))
    return device, people, max(usable, key=lambda each: each.chosen).player


@prepared_rows
def _notes_at(game_id: int) -> QuerySet[Note, Any]:
    return Note.objects.filter(game=game_id).values_list("round_number", "after", "seat", "kind")


def load_notes(game_id: int) -> list[LogNote]:
    return [LogNote(*row) for row in _notes_at(game_id)]


@prepared_rows
def _revision_of(game_id: int) -> QuerySet[Game, Any]:
    return Game.objects.filter(pk=game_id).values_list(F("version") + F("chatter"))


def load_revision(game_id: int) -> int | None:
    return next((revision for (revision,) in _revision_of(game_id)), None)


def write(sql: str, *values: Any) -> bool:
    """Run a statement, and tell whether it changed a row."""
    with connection.cursor() as cursor:
        cursor.execute(sql, [as_parameter(each) for each in values])
        return bool(cursor.rowcount)


def compare_and_set(row: Model, changes: Mapping[str, Any], **expected: Any) -> bool:
    """Write the changes unless a column is not as expected, and tell whether they were written."""
    meta, database = row._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [meta.get_field(name) for name in changes]
    values = [
        field.get_db_prep_save(value.pk if isinstance(value, Model) else value, database)
        for field, value in zip(fields, changes.values(), strict=True)
    ]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    conditions = " AND ".join(f'"{column}" = %s' for column in [meta.pk.column, *expected])
    sql = f"UPDATE {meta.db_table} SET {assignments} WHERE {conditions}"
    return write(sql, *values, row.pk, *expected.values())
