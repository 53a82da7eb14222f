from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("games", "0002_add_seats")]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        "games.seat", models.CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("day", models.DateField()),
                ("practice", models.BooleanField(default=False)),
                ("late", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        "games.player", models.CASCADE, related_name="attempts", db_index=False
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "day"], name="attempts_by_player_and_day")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(practice=False),
                        fields=("player", "day"),
                        name="one_first_go_a_day",
                    )
                ],
            },
        ),
    ]
