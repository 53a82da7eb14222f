"""A person as templates get them."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import NamedTuple

from games.display.portraits import PORTRAITS
from games.models import Player
from games.words.names import likeness
from games.words.viewer import COMPUTERS, isolated

IDA = COMPUTERS[:1]  # the name that is taken wherever the daily round is shown


class Face(NamedTuple):
    id: int
    name: str  # never empty
    portrait: str
    is_named: bool
    has_account: bool

    @classmethod
    def of(cls, player: Player) -> "Face":
        shown = isolated(player.name) or PORTRAITS[player.portrait].label
        return cls(player.pk, shown, player.portrait, bool(player.name), bool(player.user_id))


def faces_of(people: Iterable[Player], taken: Iterable[str] = ()) -> dict[int, Face]:
    """The faces of those whom one page lists, by id. `taken` has the other names on that page."""
    return told_apart({each.pk: Face.of(each) for each in people}, taken)


def told_apart(faces: Mapping[int, Face], taken: Iterable[str] = ()) -> dict[int, Face]:
    """Two who came by the same name apart can meet. Each is then called "Emma (uglen)"."""
    used = Counter(map(likeness, [*(face.name for face in faces.values()), *taken]))
    distinct, looks = dict(faces), Counter((likeness(f.name), f.portrait) for f in faces.values())
    for key, face in sorted(faces.items()):
        if used[likeness(face.name)] > 1:
            has_own_look = face.is_named and looks[likeness(face.name), face.portrait] == 1
            animal = [PORTRAITS[face.portrait].label.lower()] if has_own_look else []
            names = (f"{face.name} ({mark})" for mark in chain(animal, count(1)))
            distinct[key] = face._replace(name=next(n for n in names if likeness(n) not in used))
            used[likeness(distinct[key].name)] = 1
    return distinct


def name_beside_ida(player: Player) -> str:
    """Empty if the person has no name."""
    return faces_of([player], IDA)[player.pk].name if player.name else ""


def spare_portrait(people: Iterable[Player], taken: Iterable[str | None] = ()) -> str:
    """One that none of them has, while there is one."""
    spare = PORTRAITS.keys() - {each.portrait for each in people} - set(taken)
    return secrets.choice(sorted(spare) or list(PORTRAITS))
