"""Release 1 showed Ekspert's result for a day, so that result stays among the day's margins."""

from contextlib import suppress
from datetime import date

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Both are public, so later releases keep what is used here.
from games.bots import LEVELS, choose_move
from games.engine import Deal, Round, parse_move


def margin(level: str, deal: str, moves: str, day: date) -> int:
    """Replay a level's stored round against Mellem, or play it if none is stored."""
    current = Round(Deal.parse(deal, 2), map(parse_move, moves.split()), target=None)
    while not current.end:
        strategy = LEVELS["mellem" if current.turn else level].choose
        current.play(choose_move(strategy, current, day))
    return current.scores[0] - current.scores[1]


def measure(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    days = apps.get_model("daily", "Day").objects.using(schema_editor.connection.alias)
    for day in list(days.filter(margins__isnull=True, computer_moves__has_key="ekspert")):
        with suppress(ValueError):  # A damaged round is left for the computers to play again.
            margins = {
                level: margin(level, day.deal, day.computer_moves.get(level, ""), day.date)
                for level in ("let", "svaer", "ekspert")
            }
            days.filter(date=day.date).update(margins=margins)


class Migration(migrations.Migration):
    dependencies = [("daily", "0011_share_results")]

    operations = [migrations.RunPython(measure)]
