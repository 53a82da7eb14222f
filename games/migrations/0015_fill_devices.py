from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Mod

PORTRAITS = ("bear", "fox", "cat", "owl", "rabbit", "frog", "pig", "penguin")

# Each guest's cookie becomes a device with one person.
DEVICES = [
    """INSERT INTO games_device ("key", playing_id, last_played)
    SELECT guest_key, id, last_played FROM games_player WHERE guest_key IS NOT NULL""",
    """INSERT INTO games_residence (device_id, player_id, recovery_seed)
    SELECT id, playing_id, '' FROM games_device""",
    """UPDATE games_subscription
    SET device_id = (SELECT id FROM games_device WHERE playing_id = games_subscription.player_id)""",
]


def make_people(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An account that has never played gets its person, and everyone a portrait."""
    alias, player = schema_editor.connection.alias, apps.get_model("games", "Player")
    players = player.objects.using(alias)
    idle = apps.get_model("accounts", "User").objects.using(alias).filter(player=None)
    players.bulk_create(
        [player(user_id=each) for each in idle.values_list("pk", flat=True)], batch_size=500
    )
    for lot, portrait in enumerate(PORTRAITS):
        players.alias(lot=Mod("pk", len(PORTRAITS))).filter(lot=lot).update(portrait=portrait)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_add_devices"), ("accounts", "0001_initial")]

    operations = [migrations.RunSQL([*DEVICES]), migrations.RunPython(make_people)]
