"""Medals were worked out from three computers' margins. Each is now stored as it was won."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def midnight_after(day: date) -> datetime:
    start = datetime.combine(day + timedelta(days=1), time(), ZoneInfo("Europe/Copenhagen"))
    return start.astimezone(UTC)


def store(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    attempts = apps.get_model("daily", "Attempt").objects.using(alias)
    # These players joined their families on a promise of results alone.
    attempts.update(shows_moves=False)
    finished = attempts.filter(seat__margin__isnull=False)
    finished.filter(late=False).update(keeps_streak=True)
    for day in list(finished.filter(late=True).values_list("day", flat=True).distinct()):
        last_start = midnight_after(day + timedelta(days=1))
        made_up = finished.filter(
            day=day,
            seat__game__started_at__lt=last_start,
            seat__game__ended_at__lte=last_start + timedelta(hours=2),
        )
        made_up.update(keeps_streak=True)

    days = apps.get_model("daily", "Day").objects.using(alias).filter(margins__isnull=False)
    for day, margins in list(days.values_list("date", "margins")):
        targets = sorted(margins[level] for level in ("let", "svaer", "ekspert"))
        unaided = finished.filter(day=day, practice=False, seat__aided=False)
        for medal, margin in zip(("bronze", "silver", "gold"), targets, strict=True):
            unaided.filter(seat__margin__gte=margin).update(medal=medal)


class Migration(migrations.Migration):
    dependencies = [("daily", "0014_add_medals_greetings_reminders")]

    operations = [migrations.RunPython(store)]
