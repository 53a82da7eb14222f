"""Release 1 kept a day's attempt in the game's own columns. Copy it before they are dropped."""

from django.db import migrations

COPY_ATTEMPTS = """
    INSERT INTO daily_attempt (seat_id, player_id, day, practice, late)
    SELECT seat.id, seat.player_id, game.day, game.kind <> 'daily', game.late
    FROM games_game game
    JOIN games_seat seat ON seat.game_id = game.id AND seat.player_id IS NOT NULL
    WHERE game.kind <> 'match' AND game.day IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_add_attempts"), ("games", "0003_fill_seats")]
    run_before = [("games", "0004_drop_single_player_columns")]

    operations = [migrations.RunSQL([COPY_ATTEMPTS])]
