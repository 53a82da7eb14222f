from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0007_signatures_are_names")]

    operations = [migrations.DeleteModel("Signature")]
