from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0011_share_results"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="day",
            name="computer_moves",
        ),
    ]
