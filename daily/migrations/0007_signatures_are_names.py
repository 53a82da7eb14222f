from django.db import migrations

# It takes the place of the name last typed at a table, which that table's seat keeps.
NAMES = """
UPDATE games_player SET name = (SELECT name FROM daily_signature WHERE player_id = games_player.id)
WHERE id IN (SELECT player_id FROM daily_signature)
"""


class Migration(migrations.Migration):
    dependencies = [("daily", "0006_best_line_figures"), ("games", "0016_drop_guest_key")]

    operations = [migrations.RunSQL(NAMES)]
