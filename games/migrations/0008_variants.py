from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_table_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="house_rules",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="house_rules",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="target",
            field=models.PositiveSmallIntegerField(default=400, null=True),
        ),
    ]
