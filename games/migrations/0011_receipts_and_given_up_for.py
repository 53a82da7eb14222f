import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_puzzles"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("browser", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("form", models.CharField(max_length=64)),
                ("answer", models.TextField(default="")),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="given_up_for",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
