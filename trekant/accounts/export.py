"""All that is stored about a player, as JSON that is written a game at a time."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count

from daily import challenges, companions
from games.models import Player, Seat
from games.models.player import SWITCHES
from games.models.variant import exported_variant
from games.push import subscriptions
from games.records.files import EXPORT_FORMAT
from games.study import retries
from games.study.puzzles import progress
from games.tables.export import export_seat, exportable

from .models import User

ROUNDS_A_SEARCH = 20  # replaying these takes about as long as one search

_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


class Size(NamedTuple):
    games: int = 0
    rounds: int = 0

    @property
    def cost(self) -> int:
        """In searches."""
        return 1 + (self.games + self.rounds) // ROUNDS_A_SEARCH


def size_of(player: Player | None) -> Size:
    if player is None:
        return Size()
    counts = {"games": Count("game", distinct=True), "rounds": Count("game__rounds")}
    return Size(**player.seats.aggregate(**counts))


def as_json(player: Player | None, user: User | None) -> Iterator[str]:
    yield _dumps(_all_but_the_games(player, user)).removesuffix("}") + ', "games": ['
    for index, seats in enumerate(exportable(player, "attempt") if player else ()):
        yield ", " * bool(index) + ", ".join(_dumps(_game(seat)) for seat in seats)
    yield "]}"


def _all_but_the_games(player: Player | None, user: User | None) -> dict[str, Any]:
    account = settings = daily = None
    if user:
        account = {"name": user.display_name, "created_at": user.created_at}
        account["last_login"] = user.last_login
    if player:
        fields = ("opponents", "level", "last_played", "name", *SWITCHES)
        settings = {field: getattr(player, field) for field in fields}
        settings |= exported_variant(player.target, player.house_rules)
        daily = {"name": challenges.name_of(player), "companions": companions.exported(player)}
    return {
        "format": EXPORT_FORMAT,
        "account": account,
        "settings": settings,
        "daily": daily,
        "puzzles": progress.exported(player) if player else [],
        "corrected_mistakes": retries.exported(player) if player else [],
        "push_subscriptions": subscriptions.exported(player) if player else [],
    }


def _game(seat: Seat) -> dict[str, Any]:
    kind: dict[str, Any] = {"kind": "match", "day": None, "late": False}
    if attempt := getattr(seat, "attempt", None):
        kind = {
            "kind": "practice" if attempt.practice else "daily",
            "day": attempt.day,
            "late": attempt.late,
            "set_aside": attempt.set_aside,
            "challenge": attempt.token,
        }
    return {**kind, **export_seat(seat)}
