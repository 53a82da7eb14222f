from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0005_computer_moves_and_tokens")]

    operations = [
        migrations.AddField("day", "best_bonuses", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("day", "best_is_blocked", models.BooleanField(default=False)),
    ]
