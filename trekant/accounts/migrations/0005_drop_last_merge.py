from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_drop_receipts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="user",
            name="last_merge",
        ),
    ]
