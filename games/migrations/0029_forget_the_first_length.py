"""The 200 points that a first match was offered with stop being its player's default."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Subquery

FIRST_TARGET, USUAL_TARGET = 200, 400


def forget_the_first_length(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Reset those whose first match alone was to 200, if they had and kept no other length.

    Any table that they set before it must have had the usual length, and every game since 200.
    One who was never taught picked 200 themselves, since only those with lessons were offered it.
    """
    alias = schema_editor.connection.alias
    own = apps.get_model("games", "Seat").objects.filter(player=OuterRef("pk"), index=0)
    set_up = own.filter(game__mode__in=["solo", "link", "device"])
    first_solo = own.filter(game__mode="solo").order_by("game").values("game")[:1]
    before = set_up.filter(game__lt=OuterRef("first_solo")).exclude(game__target=USUAL_TARGET)
    since = set_up.filter(game__gte=OuterRef("first_solo")).exclude(game__target=FIRST_TARGET)
    players = apps.get_model("games", "Player").objects.using(alias)
    unchosen = (
        players.filter(target=FIRST_TARGET)
        .exclude(teaches=False, taught={})
        .annotate(first_solo=Subquery(first_solo))
        .filter(~Exists(before), ~Exists(since), first_solo__isnull=False)
    )
    players.filter(pk__in=unchosen.values("pk")).update(target=USUAL_TARGET)


class Migration(migrations.Migration):
    dependencies = [("games", "0028_drop_unreadable_seats")]

    operations = [migrations.RunPython(forget_the_first_length)]
