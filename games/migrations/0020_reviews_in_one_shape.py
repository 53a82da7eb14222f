import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

BATCH = 500
PLACEMENT = re.compile(r"[0-5]{3}@-?\d+,-?\d+")
NO_REASON = ["none", [0, 0, False], 0]


def reshape(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("games", "SeatRound").objects.using(schema_editor.connection.alias)
    reviewed = rows.filter(Q(judged__gt=0) | Q(graded__gt=0)).select_related("round")
    last = 0
    while batch := list(reviewed.filter(pk__gt=last).order_by("pk")[:BATCH]):
        for row in batch:
            if row.judged and row.accuracy is None:  # release 2 had not graded it all again
                row.graded, row.evaluation = row.judged, "release 1"
                row.grades = from_release_1(row.mistakes, row.round.moves.split())
            else:
                row.grades = [shaped(**each) for each in row.grades]
                row.accuracy = None if row.accuracy is None else accuracy(row.grades)
        rows.bulk_update(batch, ["graded", "grades", "evaluation", "accuracy"])
        last = batch[-1].pk


def from_release_1(mistakes: list[dict[str, Any]], moves: list[str]) -> list[dict[str, Any]]:
    """It kept the mistakes alone, each with one better move and a sentence."""
    grades = []
    for each in mistakes:
        index = each["move_index"]
        if index < len(moves) and PLACEMENT.fullmatch(moves[index]):  # or the round is damaged
            costs = [[each["better"], 0], [moves[index], each["cost"]]]
            grades.append(shaped(index, moves[index], costs, NO_REASON, each["why"]))
    return grades


def shaped(
    move_index: int, played: str, costs: list[Any], reason: list[Any], sentence: str = ""
) -> dict[str, Any]:
    merit, bonus, amount = reason
    return {
        "move_index": move_index,
        "played": played,
        "costs": costs,
        "reason": {"merit": merit, "bonus": bonus, "amount": amount, "shown": []},
        "sentence": sentence,
    }


def accuracy(grades: list[dict[str, Any]]) -> int | None:
    """On the new scale, so that a trend has no step at the upgrade."""
    stakes: list[int] = [max(cost for _, cost in each["costs"]) for each in grades]
    if sum(stake >= 3 for stake in stakes) < 3:
        return None
    lost: int = sum(dict(each["costs"])[each["played"]] for each in grades)
    return round(100 * (1 - lost / sum(stakes)))


class Migration(migrations.Migration):
    dependencies = [("games", "0019_find_former_players")]

    operations = [migrations.RunPython(reshape)]
