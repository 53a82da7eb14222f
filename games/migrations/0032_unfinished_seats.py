from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0031_latecomers_and_watchers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("player__isnull", False), ("score", None)),
                fields=["player"],
                name="unfinished_seats",
            ),
        ),
    ]
