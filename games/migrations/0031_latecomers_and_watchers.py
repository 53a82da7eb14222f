from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0030_push_topics"),
    ]

    operations = [
        migrations.AddField(
            model_name="pad",
            name="token",
            field=models.CharField(max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="padseat",
            name="came_late",
            field=models.BooleanField(default=False),
        ),
    ]
