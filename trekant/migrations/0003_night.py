import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trekant", "0002_clockreading")]

    operations = [
        migrations.DeleteModel("ClockReading"),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("backed_up_at", models.DateTimeField(null=True)),
                ("backup", models.TextField(default="")),
                ("predecessor", models.TextField(default="")),
                ("failed_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(default="")),
                ("read_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reached", models.DateField(null=True)),
            ],
        ),
    ]
