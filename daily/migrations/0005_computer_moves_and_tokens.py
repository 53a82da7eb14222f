"""Any level's round is kept in one place, and every result has its challenge's token."""

import secrets

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BATCH = 2000


def move_eksperts_rounds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    days = apps.get_model("daily", "Day").objects.using(schema_editor.connection.alias)
    for date, moves in list(days.exclude(ekspert_moves="").values_list("date", "ekspert_moves")):
        days.filter(date=date).update(computer_moves={"ekspert": moves})


def issue_tokens(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    attempts = apps.get_model("daily", "Attempt").objects.using(schema_editor.connection.alias)
    results = attempts.filter(token=None, practice=False, seat__game__status="finished")
    seats = list(results.values_list("pk", flat=True))
    with schema_editor.connection.cursor() as cursor:
        for start in range(0, len(seats), BATCH):
            cursor.executemany(
                "UPDATE daily_attempt SET token = %s WHERE seat_id = %s",
                [(secrets.token_hex(8), seat) for seat in seats[start : start + BATCH]],
            )


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_challenges")]

    operations = [
        migrations.AddField("day", "computer_moves", models.JSONField(default=dict)),
        migrations.RunPython(move_eksperts_rounds),
        migrations.RemoveField("day", "ekspert_moves"),
        migrations.RunPython(issue_tokens),
    ]
