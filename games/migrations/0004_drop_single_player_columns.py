from django.db import migrations

GAME_FIELDS = ("player", "kind", "day", "late", "aided", "tip", "score", "margin")
ROUND_FIELDS = ("score", "best_move", "hexagons", "bridges", "judged", "mistakes")


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_seats")]

    operations = [
        migrations.RemoveConstraint("game", "one_first_attempt_a_day"),
        migrations.RemoveIndex("game", "games_by_player_and_day"),
        *(migrations.RemoveField("game", name) for name in GAME_FIELDS),
        *(migrations.RemoveField("finishedround", name) for name in ROUND_FIELDS),
    ]
