from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0012_measure_shown_days"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="day",
            name="computer_moves",
        ),
    ]
