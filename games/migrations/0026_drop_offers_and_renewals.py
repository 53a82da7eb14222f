from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0025_fill_and_repair_seats")]

    operations = [
        migrations.RemoveField(
            model_name="device",
            name="playing",
        ),
        migrations.RemoveField(
            model_name="device",
            name="renews",
        ),
        migrations.RemoveField(
            model_name="note",
            name="made_at",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="is_offered",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="token",
        ),
        migrations.DeleteModel(
            name="Welcome",
        ),
    ]
