"""Which of the game's ideas a position teaches a newcomer. Each is taught once.

A lesson stays on show until the player acts, and is noted only then, so looking writes nothing.
`Player.taught` maps each idea to None, or to the ended game whose result goes on showing it.
"""

from games.engine import SeatView
from games.words.ideas import IDEAS, ideas_in

from . import store
from .sitting import Sitting

AT_ONCE, AT_FIRST = 2, 3  # sentences


def lessons_at(sitting: Sitting, view: SeatView) -> dict[str, str]:
    """Sentences by idea. None on a shared device, where it is not known who is reading."""
    game, player = sitting.game, sitting.player
    if not player.teaches or sitting.is_shared:
        return {}
    here = game.pk if game.ended_at else 0
    ideas = ideas_in(view, sitting.viewer, is_unaided=player.finds_self)
    new = {idea: text for idea, text in ideas if player.taught.get(idea, here) == here}
    return dict(list(new.items())[: AT_ONCE if player.taught else AT_FIRST])


def note_taught(sitting: Sitting, before: SeatView, after: SeatView) -> None:
    """The player has acted on the position `before`, and a last result has no action to await."""
    game, player = sitting.game, sitting.player
    taught = player.taught | dict.fromkeys(lessons_at(sitting, before))
    if game.ended_at:
        taught |= dict.fromkeys(lessons_at(sitting, after), game.pk)
    if taught != player.taught:
        is_done = taught.keys() >= set(IDEAS) and not game.ended_at
        store.update(player, taught=taught, teaches=not is_done)
