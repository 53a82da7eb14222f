from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trekant", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_at", models.DateTimeField()),
                ("reached", models.DateField(null=True)),
            ],
        ),
    ]
