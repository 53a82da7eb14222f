from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TAKEOVERS = ["left", "replaced"]
ONE_TRANSACTION = timedelta(seconds=1)

PLAYING = """
UPDATE games_residence SET chosen = 1
WHERE player_id = (SELECT playing_id FROM games_device WHERE id = games_residence.device_id)
"""
# A seat's tips were noted, and those notes went when a computer took it over.
INHERITED_HELP = """
UPDATE games_seat SET aided = FALSE WHERE aided AND id IN (
    SELECT seat.id FROM games_note note
    JOIN games_seat seat ON seat.game_id = note.game_id AND seat."index" = note.seat
    GROUP BY seat.id
    HAVING sum(CASE WHEN note.kind = 'retaken' THEN 1 ELSE 0 END) > 0
        AND sum(CASE WHEN note.kind = 'tip' THEN 1 ELSE 0 END) = 0
)
"""
# The time of the last move is the nearest that is known.
TIME_OF_HELP = """
UPDATE games_seat SET aided_at = (SELECT moved_at FROM games_game WHERE id = games_seat.game_id)
WHERE aided
"""
OFFERS = "DELETE FROM games_note WHERE kind IN ('offered', 'present')"


def place_departures(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The note that was written with a departure tells which seat it was, and why."""
    alias = schema_editor.connection.alias
    departures = apps.get_model("games", "Departure").objects.using(alias)
    notes = apps.get_model("games", "Note").objects.using(alias).filter(kind__in=TAKEOVERS)
    for each in list(departures.exclude(game=None)):
        moment = (each.left_at - ONE_TRANSACTION, each.left_at)
        note = notes.filter(game=each.game_id, made_at__range=moment).order_by("seat").first()
        if note:
            found = {"seat": note.seat, "was_replaced": note.kind == "replaced"}
            departures.filter(pk=each.pk).update(**found)


def restore_stand_ins(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Release 3 ran a 0019 that made a former player of every stand-in in an ended match.

    Two things give one away. Its rematch kept it under the name that it had, or the match was
    abandoned, which a match by link is only by its last person.
    """
    alias = schema_editor.connection.alias
    seats, notes = (apps.get_model("games", name).objects.using(alias) for name in ("Seat", "Note"))
    former = seats.filter(name="En tidligere spiller", player=None, level="", game__mode="link")
    # The latest goes first, since it may be the rematch that gives an earlier one away.
    for seat in list(former.select_related("game").order_by("-game")):
        game, numbered = seat.game, f"Computer {seat.index + 1}"
        again = seats.filter(game=game.rematch_id, index=seat.index, stand_in=True)
        came_later = notes.filter(game=game.rematch_id, seat=seat.index, kind__in=TAKEOVERS)
        kept = None if came_later.exists() else again.exclude(name=numbered).first()
        if kept or game.status == "abandoned":
            name = kept.name if kept else numbered
            seats.filter(pk=seat.pk).update(name=name, level="mellem", stand_in=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0024_add_places_and_sign_ins")]

    operations = [
        migrations.RunSQL([PLAYING, INHERITED_HELP, TIME_OF_HELP, OFFERS]),
        migrations.RunPython(place_departures),
        migrations.RunPython(restore_stand_ins),
    ]
