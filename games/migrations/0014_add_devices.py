import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_shown_solutions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Residence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recovery_seed", models.CharField(default="", max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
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
                ("token", models.CharField(max_length=32, unique=True)),
                ("code", models.CharField(db_index=True, max_length=8)),
                ("expires", models.DateTimeField()),
                ("is_used", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="portrait",
            field=models.CharField(default="fox", max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="was_warned",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="subscription",
            name="endpoint",
            field=models.CharField(max_length=2000),
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("last_played", models.DateField(default=django.utils.timezone.localdate)),
                ("renews", models.BigIntegerField(null=True)),
                (
                    "playing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="subscription",
            name="device",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="subscriptions",
                to="games.device",
            ),
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(
                fields=("endpoint", "player"), name="once_an_endpoint"
            ),
        ),
        migrations.AddField(
            model_name="residence",
            name="device",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="residences",
                to="games.device",
            ),
        ),
        migrations.AddField(
            model_name="residence",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="residences",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="residence",
            constraint=models.UniqueConstraint(fields=("device", "player"), name="once_a_device"),
        ),
    ]
