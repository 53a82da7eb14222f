from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_name_families_and_regrade"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="game",
            name="unreadable_seats",
        ),
        migrations.AlterField(
            model_name="family",
            name="name",
            field=models.CharField(max_length=160),
        ),
    ]
