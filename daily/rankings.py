"""One day's results, as families have been shown them."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from games.models import Game, Membership, SharedResult
from games.people.faces import IDA, Face, faces_of

from .results import Showing


class Placing(NamedTuple):
    face: Face
    outcome: Showing
    place: int | None  # shared by equal results; None for one that does not count


def ranking(places: Sequence[Membership], day: date) -> list[Placing]:
    """The best first, and last those that do not count. Each person is there once."""
    faces = faces_of((place.holder for place in places), IDA)
    holders = {place.pk: place.holder.pk for place in places}
    shared = SharedResult.objects.filter(place__in=holders, day=day).order_by("-pk")
    result = ("seat__game", "seat__score", "seat__margin", "seat__aided", "seat__attempt__late")
    outcomes = {
        faces[holders[place]]: Showing(game, Game.Status.FINISHED, *rest)
        for place, game, *rest in shared.values_list("place", *result)
    }
    rows = list(outcomes.items())
    counted = [each.margin or 0 for _, each in rows if not (each.aided or each.late)]

    def place(outcome: Showing) -> int | None:
        ahead = sum(other > (outcome.margin or 0) for other in counted)
        return None if outcome.aided or outcome.late else 1 + ahead

    rows.sort(key=lambda row: (row[1].aided or row[1].late, -(row[1].margin or 0), row[0].id))
    return [Placing(face, outcome, place(outcome)) for face, outcome in rows]
