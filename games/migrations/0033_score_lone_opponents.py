"""Release 1 stored only the person's result. With one opponent, that tells the computer's too."""

from django.db import migrations

SCORE_THEM = """
    UPDATE games_seat SET (score, margin) = (
        SELECT own.score - own.margin, -own.margin FROM games_seat own
        WHERE own.game_id = games_seat.game_id AND own.score IS NOT NULL
    )
    WHERE score IS NULL AND game_id IN (
        SELECT game_id FROM games_seat GROUP BY game_id HAVING COUNT(*) = 2 AND COUNT(score) = 1
    )
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0032_unfinished_seats")]

    operations = [migrations.RunSQL(SCORE_THEM)]
