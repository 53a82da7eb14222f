"""The form that starts a match against computers."""

from typing import NamedTuple

from games.bots import LEVELS
from games.engine.rules import PLAYER_COUNTS
from games.models import Game, Player
from games.tables.variants import last_chosen
from games.words.terms import listed
from games.words.viewer import COMPUTERS

from .variant import Chooser, chooser


class Setup(NamedTuple):
    """Preset to the player's last choice."""

    opponents: int
    level: str
    chooser: Chooser
    giving_up: int | None  # the id of the match that a new one would end

    @property
    def oppositions(self) -> list[tuple[int, str]]:
        return [(players - 1, listed(COMPUTERS[: players - 1])) for players in PLAYER_COUNTS]

    @property
    def levels(self) -> list[tuple[str, str]]:
        return [(name, level.label) for name, level in LEVELS.items()]


def setup_for(player: Player, giving_up: Game | None = None) -> Setup:
    variants = chooser(last_chosen(player))
    return Setup(player.opponents, player.level, variants, giving_up.pk if giving_up else None)
