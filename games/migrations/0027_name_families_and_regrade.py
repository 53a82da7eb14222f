"""Every family gets a name, and reviews that were stored as sentences are graded again."""

from itertools import count

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_families(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Not after their members, since a person's name must go when they do."""
    families = apps.get_model("games", "Family").objects.using(schema_editor.connection.alias)
    for family in list(families.filter(name="").order_by("pk")):
        people = list(family.members.exclude(player=None).values_list("player", flat=True))
        taken = set(families.filter(members__player__in=people).values_list("name", flat=True))
        names = ("Familien" if number == 1 else f"Familien {number}" for number in count(1))
        families.filter(pk=family.pk).update(name=next(n for n in names if n not in taken))


def queue_release_1_reviews(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rounds = apps.get_model("games", "SeatRound").objects.using(schema_editor.connection.alias)
    rounds.filter(evaluation="release 1").update(graded=0, grades=[], evaluation="", is_queued=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0026_drop_offers_and_renewals")]

    operations = [
        migrations.RunPython(name_families),
        migrations.RunPython(queue_release_1_reviews),
    ]
