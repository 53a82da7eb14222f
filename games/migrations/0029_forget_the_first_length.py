"""The 200 points that a first match was offered with stop being its player's default."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Subquery

FIRST_TARGET, USUAL_TARGET = 200, 400


def forget_the_first_length(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Reset those who began alone at 200, and who have set up no game of another length since.

    Anyone else has picked 200 themselves. So has one who was never taught, since only those
    who had lessons on were offered it.
    """
    alias = schema_editor.connection.alias
    own = apps.get_model("games", "Seat").objects.filter(player=OuterRef("pk"), index=0)
    set_up = own.filter(game__mode__in=["solo", "link", "device"])
    players = apps.get_model("games", "Player").objects.using(alias)
    unchosen = (
        players.filter(target=FIRST_TARGET)
        .exclude(teaches=False, taught={})
        .annotate(first_mode=Subquery(set_up.order_by("game").values("game__mode")[:1]))
        .filter(~Exists(set_up.exclude(game__target=FIRST_TARGET)), first_mode="solo")
    )
    players.filter(pk__in=unchosen.values("pk")).update(target=USUAL_TARGET)


class Migration(migrations.Migration):
    dependencies = [("games", "0028_drop_unreadable_seats")]

    operations = [migrations.RunPython(forget_the_first_length)]
