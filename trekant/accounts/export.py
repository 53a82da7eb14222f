"""All that is stored about a player, as JSON that is written a game at a time."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count

from games.models import Player
from games.records.files import EXPORT_FORMAT
from games.tables.export import export_seat, exportable

from .history import REGISTER

ROUNDS_A_SEARCH = 20  # replaying these takes about as long as one search

_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


class Size(NamedTuple):
    games: int
    rounds: int

    @property
    def cost(self) -> int:
        """In searches."""
        return 1 + (self.games + self.rounds) // ROUNDS_A_SEARCH


def size_of(player: Player) -> Size:
    counts = {"games": Count("game", distinct=True), "rounds": Count("game__rounds")}
    return Size(**player.seats.aggregate(**counts))


def as_json(player: Player) -> Iterator[str]:
    facts = {"format": EXPORT_FORMAT, "account": _account(player)}
    for each in REGISTER:
        facts.update(each.export(player))
    yield _dumps(facts).removesuffix("}") + ', "games": ['
    added = [each.export_by_seat(player) for each in REGISTER if each.export_by_seat]
    for index, seats in enumerate(exportable(player)):
        games = [export_seat(seat) for seat in seats]
        for seat, game in zip(seats, games, strict=True):
            for by_seat in added:
                game.update(by_seat.get(seat.pk, by_seat[None]))
        yield ", " * bool(index) + ", ".join(map(_dumps, games))
    yield "]}"


def _account(player: Player) -> dict[str, Any] | None:
    if not (user := player.user):
        return None
    return {"name": user.display_name, "created_at": user.created_at, "last_login": user.last_login}
