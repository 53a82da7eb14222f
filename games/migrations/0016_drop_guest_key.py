from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0015_fill_devices")]

    operations = [migrations.RemoveField(model_name="player", name="guest_key")]
