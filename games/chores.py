"""Work that is done off the request. `serve` sees to it all the time.

What is due is derived from stored rows, so there is no queue, and a restart loses nothing.
"""

import logging
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from games.people.searches import Searches

logger = logging.getLogger(__name__)


class Chore(NamedTuple):
    """Two servers may do one piece at once, so `do` writes only where nothing is written yet.

    It thinks through its `Searches`, which run in a process of the lowest priority, and holds no
    row locked meanwhile. The other chores wait for a piece, so one that comes often must be short.
    """

    due: Callable[[], Iterable[Hashable]]  # the pieces, the most urgent first; asked often
    do: Callable[[Any, Searches], None]


Tried = set[tuple[Chore, Hashable]]

REGISTERED: list[Chore] = []


def register(chore: Chore) -> None:
    """From an app's `ready`."""
    REGISTERED.append(chore)


def do_one_of_each(searches: Searches, tried: Tried) -> bool:
    """False if nothing was due. What is in `tried` is passed over, so a failure blocks nothing."""
    before = len(tried)
    for chore in REGISTERED:
        piece = next((each for each in chore.due() if (chore, each) not in tried), None)
        if piece is not None:
            tried.add((chore, piece))
            try:
                chore.do(piece, searches)
            except Exception:
                logger.exception("The chore %s failed for %s", chore.do.__name__, piece)
    return len(tried) > before
