import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0013_drop_computer_moves"),
        ("games", "0030_push_topics"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("offered_on", models.DateField(null=True)),
                ("hour", models.PositiveSmallIntegerField(null=True)),
                ("due", models.DateTimeField(db_index=True, null=True)),
                ("sent_on", models.DateField(null=True)),
                ("unanswered", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="keeps_streak",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="attempt",
            name="medal",
            field=models.CharField(default="", max_length=8),
        ),
        migrations.AddField(
            model_name="attempt",
            name="shows_moves",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="day",
            name="gold",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="day",
            name="silver",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Greeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("phrase", models.CharField(max_length=16)),
                ("sent_at", models.DateTimeField()),
                (
                    "recipient",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("recipient", "day", "sender"), name="one_greeting_a_day"
                    )
                ],
            },
        ),
    ]
