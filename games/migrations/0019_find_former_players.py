from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_former_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The log says when a computer took a seat. One that did so after the end never played.

    A note's place among the moves tells that. Its time does not, since 0011 made those up.
    """
    alias = schema_editor.connection.alias
    seats, notes = (apps.get_model("games", name).objects.using(alias) for name in ("Seat", "Note"))
    takeovers = notes.filter(kind__in=["left", "replaced"]).select_related("game").order_by("pk")
    for note in list(takeovers):
        seat, game = seats.filter(game=note.game_id, index=note.seat), note.game
        is_last = (note.round_number, note.after) == (game.round_number, len(game.moves.split()))
        if game.ended_at and note.kind == "left" and is_last:
            seat.filter(stand_in=True).update(name="En tidligere spiller", level="", stand_in=False)
            notes.filter(pk=note.pk).delete()
        else:
            seat.filter(stand_in=True).update(since_round=note.round_number, since_move=note.after)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_departures")]

    operations = [migrations.RunPython(find_former_players)]
