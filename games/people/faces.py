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
        return cls.named(player.pk, player.name, player.portrait, bool(player.user_id))

    @classmethod
    def named(cls, pk: int, name: str, portrait: str, has_account: bool = False) -> "Face":
        shown = isolated(name) or PORTRAITS[portrait].label
        return cls(pk, shown, portrait, bool(name), has_account)


def spare_portrait(people: Iterable[Player], taken: Iterable[str | None] = ()) -> str:
    """One that none of them has, while there is one."""
    spare = PORTRAITS.keys() - {each.portrait for each in people} - set(taken)
    return secrets.choice(sorted(spare) or list(PORTRAITS))
