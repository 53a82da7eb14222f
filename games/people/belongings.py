"""What one part of the site keeps about a person. trekant/accounts/history.py lists the parts."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Model

from games.models import Player


class Belongings(NamedTuple):
    models: tuple[type[Model], ...]  # all that lead to a player, also by way of another
    export: Callable[[Player], Mapping[str, Any]]  # keys for the top of the file
    # The first becomes the second, and is then deleted. Both are locked. Returns what to tell them.
    merge: Callable[[Player, Player], Iterable[str] | None]
    # With the player, their games and their families locked, it removes what others can see.
    erase: Callable[[Player], None] | None = None
    # Keys for the export's games, by the id of the player's seat. Under None, for all others.
    export_by_seat: Callable[[Player], Mapping[int | None, Mapping[str, Any]]] | None = None
