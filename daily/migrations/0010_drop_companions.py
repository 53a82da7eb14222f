from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0009_companions_become_families")]

    operations = [migrations.DeleteModel("Companion")]
