from django.db import migrations

# They get no lessons, and go on drawing one tile at a time.
AS_BEFORE = """
UPDATE games_player SET teaches = FALSE, draws_on = FALSE
WHERE id IN (SELECT player_id FROM games_seat)
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0022_families_pads_and_lessons")]

    operations = [migrations.RunSQL(AS_BEFORE)]
