from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def tell_them_apart(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Against computers, `rematch` held the match that one was given up for."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(mode="solo", rematch__isnull=False).update(given_up_for=F("rematch"), rematch=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_receipts_and_given_up_for")]

    operations = [migrations.RunPython(tell_them_apart)]
