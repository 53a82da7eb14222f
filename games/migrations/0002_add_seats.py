"""Seats become rows in three steps: add, copy, drop.

Each is a migration of its own, since PostgreSQL cannot alter a table in the transaction that
changed its rows.
"""

import django.utils.timezone
from django.db import migrations, models


def _id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        # First, to free the name for the rows. It also keeps a server of release 1, if one still
        # runs, from playing on in columns that are about to go.
        migrations.RenameField("game", "seats", "unreadable_seats"),
        migrations.AlterField("game", "unreadable_seats", models.JSONField(null=True)),
        migrations.AddField(
            "game",
            "mode",
            models.CharField(
                choices=[("solo", "Solo"), ("set", "Set")], default="solo", max_length=16
            ),
        ),
        migrations.AddField("game", "turn", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField(
            "game", "moved_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AlterField("finishedround", "carried", models.JSONField(default=list)),
        migrations.AlterField("finishedround", "moves", models.TextField(default="")),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", _id()),
                ("index", models.PositiveSmallIntegerField()),
                ("level", models.CharField(default="", max_length=16)),
                ("name", models.CharField(default="", max_length=64)),
                ("aided", models.BooleanField(default=False)),
                ("tip", models.CharField(default="", max_length=16)),
                ("score", models.IntegerField(null=True)),
                ("margin", models.IntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        "games.game", models.CASCADE, related_name="seats", db_index=False
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        "games.player", models.PROTECT, related_name="seats", null=True
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "index"), name="one_seat_a_place")
                ],
            },
        ),
        migrations.CreateModel(
            name="SeatRound",
            fields=[
                ("id", _id()),
                ("score", models.IntegerField()),
                ("best_move", models.IntegerField()),
                ("hexagons", models.PositiveSmallIntegerField()),
                ("bridges", models.PositiveSmallIntegerField()),
                ("judged", models.PositiveSmallIntegerField(default=0)),
                ("mistakes", models.JSONField(default=list)),
                (
                    "round",
                    models.ForeignKey("games.finishedround", models.CASCADE, related_name="seats"),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        "games.seat", models.CASCADE, related_name="rounds", db_index=False
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("seat", "round"), name="one_round_a_seat")
                ],
            },
        ),
    ]
