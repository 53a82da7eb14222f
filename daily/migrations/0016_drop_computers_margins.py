from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0015_store_medals_and_streaks")]

    operations = [
        migrations.RemoveField(model_name="day", name="margins"),
        migrations.RemoveField(model_name="day", name="best_bonuses"),
        migrations.RemoveField(model_name="day", name="best_is_blocked"),
    ]
