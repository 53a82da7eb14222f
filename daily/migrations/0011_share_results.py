from django.db import migrations

# Those that count are pending, so each finished week is stored as it stands before anything changes.
WHAT_FAMILIES_SEE = """
INSERT INTO games_sharedresult (place_id, day, seat_id, is_pending)
SELECT place.id, attempt.day, seat.id, NOT (attempt.late OR seat.aided)
FROM games_membership place
JOIN daily_attempt attempt ON attempt.player_id = place.player_id AND attempt.day >= place.since
JOIN games_seat seat ON seat.id = attempt.seat_id
WHERE NOT attempt.practice AND seat.margin IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [("daily", "0010_drop_companions"), ("games", "0026_drop_offers_and_renewals")]

    operations = [migrations.RunSQL([WHAT_FAMILIES_SEE])]
