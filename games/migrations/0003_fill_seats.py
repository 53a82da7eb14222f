"""Copy what was the person's own to a seat. Nothing is replayed, so a damaged game comes too."""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BATCH = 2000
PERSON = "person"
COMPUTERS = ("Ida", "Otto", "Karla")
LONGEST_LEVEL = 16

# These two never pass through Python, so even a damaged review is copied as it stands.
COPY_FIGURES = """
    INSERT INTO games_seatround
        (seat_id, round_id, score, best_move, hexagons, bridges, judged, mistakes)
    SELECT seat.id, done.id,
        done.score, done.best_move, done.hexagons, done.bridges, done.judged, done.mistakes
    FROM games_finishedround done
    JOIN games_seat seat ON seat.game_id = done.game_id AND seat.player_id IS NOT NULL
    ORDER BY done.id
"""
# Release 1 saved only on the person's turn or at a round's end.
UPDATE_GAMES = """
    UPDATE games_game SET
        mode = CASE WHEN kind = 'match' THEN 'solo' ELSE 'set' END,
        moved_at = COALESCE(ended_at, started_at),
        turn = CASE WHEN status = 'playing' AND NOT EXISTS (
            SELECT 1 FROM games_finishedround done
            WHERE done.game_id = games_game.id AND done.number = games_game.round_number
        ) THEN (
            SELECT seat."index" FROM games_seat seat
            WHERE seat.game_id = games_game.id AND seat.player_id IS NOT NULL
        ) END,
        unreadable_seats = CASE WHEN NOT EXISTS (
            SELECT 1 FROM games_seat seat WHERE seat.game_id = games_game.id AND seat."index" = 1
        ) THEN unreadable_seats END
"""


def seat_everyone(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias  # `restore` migrates a database beside the live one
    seat = apps.get_model("games", "Seat")
    games = apps.get_model("games", "Game").objects.using(alias).order_by("pk")
    rows = games.values("pk", "unreadable_seats", "player_id", "aided", "tip", "score", "margin")
    batch = list(rows[:BATCH])
    while batch:
        seats = [seat(**fields) for game in batch for fields in _seats(**game)]
        seat.objects.using(alias).bulk_create(seats)
        batch = list(rows.filter(pk__gt=batch[-1]["pk"])[:BATCH])


def _seats(pk: int, unreadable_seats: Any, **own: Any) -> Iterator[dict[str, Any]]:
    # A lone seat keeps the game its player's, and no deal replays for one.
    listed = unreadable_seats if _fits_rows(unreadable_seats) else [PERSON]
    names = iter(COMPUTERS)
    for index, sitter in enumerate(listed):
        fields = own if sitter == PERSON else {"level": sitter, "name": next(names)}
        yield {"game_id": pk, "index": index, **fields}


def _fits_rows(listed: Any) -> bool:
    return (
        isinstance(listed, list)
        and 2 <= len(listed) <= 1 + len(COMPUTERS)
        and listed.count(PERSON) == 1
        and all(
            isinstance(sitter, str) and sitter.isprintable() and 0 < len(sitter) <= LONGEST_LEVEL
            for sitter in listed
        )
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_add_seats")]

    operations = [
        migrations.RunPython(seat_everyone),
        migrations.RunSQL([COPY_FIGURES, UPDATE_GAMES]),
    ]
