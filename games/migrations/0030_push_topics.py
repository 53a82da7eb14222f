from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_forget_the_first_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="parcel",
            name="topic",
            field=models.CharField(default="turns", max_length=16),
        ),
        migrations.AddField(
            model_name="subscription",
            name="reminders",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="subscription",
            name="turns",
            field=models.BooleanField(default=True),
        ),
    ]
