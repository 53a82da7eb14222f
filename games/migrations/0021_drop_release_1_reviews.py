from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0020_reviews_in_one_shape")]

    operations = [
        migrations.RemoveField(model_name="seatround", name="judged"),
        migrations.RemoveField(model_name="seatround", name="mistakes"),
    ]
