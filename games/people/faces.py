"""A person as templates get them."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from games.display.portraits import PORTRAITS
from games.models import Player
from games.words.viewer import isolated


class Face(NamedTuple):
    id: int
    name: str  # never empty
    portrait: str
    is_named: bool
    has_account: bool

    @classmethod
    def of(cls, player: Player) -> "Face":
        name = isolated(player.name) or PORTRAITS[player.portrait].label
        return cls(player.pk, name, player.portrait, bool(player.name), bool(player.user_id))


def spare_portrait(people: Iterable[Player], taken: Iterable[str | None] = ()) -> str:
    """One that none of them has, while there is one."""
    spare = PORTRAITS.keys() - {each.portrait for each in people} - set(taken)
    return secrets.choice(sorted(spare) or list(PORTRAITS))
