from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_receipts"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Receipt",
        ),
    ]
