"""Who can be put on a pad with a tap, and which face each name gets."""

from collections.abc import Sequence

from games.display.portraits import PORTRAITS
from games.people.players import in_sight
from games.people.visitors import Request
from games.words.names import likeness

from .store import Named


def known_people(request: Request) -> list[Named]:
    """Those on this device and in the player's families, each name once."""
    kin = [place.holder for place in in_sight(request.player).order_by("player")]
    by_name: dict[str, Named] = {}
    for each in (*request.people, *kin):
        by_name.setdefault(likeness(each.name), Named(each.name, each.portrait, each.pk))
    return [each for each in by_name.values() if each.name]


def with_portraits(names: Sequence[str], known: Sequence[Named]) -> list[Named]:
    """A known person keeps their own, and the others get ones that nobody on the pad has."""
    by_name = {likeness(each.name): each for each in known}
    found = [by_name.get(likeness(name)) for name in names]
    taken = {each.portrait for each in found if each}
    spare = (portrait for portrait in PORTRAITS if portrait not in taken)
    return [each or Named(name, next(spare)) for name, each in zip(names, found, strict=True)]
