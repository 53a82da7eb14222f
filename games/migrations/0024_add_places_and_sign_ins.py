import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    # That migration of the other app makes memberships in the shape that they had before.
    dependencies = [
        ("games", "0023_those_who_have_played"),
        ("daily", "0009_companions_become_families"),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_declined", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="FormerHolder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("left", "Left"), ("given", "Given"), ("reclaimed", "Reclaimed")],
                        max_length=16,
                    ),
                ),
                ("has_accepted", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SharedResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("is_pending", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="WeekResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("monday", models.DateField()),
                ("points", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="membership",
            options={"ordering": ["seniority", "pk"]},
        ),
        migrations.RemoveConstraint(
            model_name="residence",
            name="once_a_device",
        ),
        migrations.RenameField(
            model_name="device",
            old_name="last_played",
            new_name="last_used",
        ),
        migrations.AddField(
            model_name="departure",
            name="had_joined",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="departure",
            name="seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="departure",
            name="was_replaced",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="seniority",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="is_erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="sound",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="residence",
            name="chosen",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="residence",
            name="secret",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="aided_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="membership",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="memberships",
                to="games.player",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_erased", True)), fields=["id"], name="erased_players"
            ),
        ),
        migrations.AddConstraint(
            model_name="residence",
            constraint=models.UniqueConstraint(
                fields=("device", "player", "secret"), name="once_a_sign_in"
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="place",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="games.membership",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="formerholder",
            name="place",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_holders",
                to="games.membership",
            ),
        ),
        migrations.AddField(
            model_name="formerholder",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_places",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="sharedresult",
            name="place",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="games.membership",
            ),
        ),
        migrations.AddField(
            model_name="sharedresult",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
            ),
        ),
        migrations.AddField(
            model_name="weekresult",
            name="place",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="weeks",
                to="games.membership",
            ),
        ),
        migrations.AddIndex(
            model_name="sharedresult",
            index=models.Index(
                condition=models.Q(("is_pending", True)), fields=["day"], name="pending_results"
            ),
        ),
        migrations.AddConstraint(
            model_name="sharedresult",
            constraint=models.UniqueConstraint(fields=("place", "day"), name="one_result_a_day"),
        ),
        migrations.AddConstraint(
            model_name="weekresult",
            constraint=models.UniqueConstraint(fields=("place", "monday"), name="one_line_a_week"),
        ),
    ]
