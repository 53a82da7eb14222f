"""Which game a screen is of, and what its forms send back."""

from typing import NamedTuple

from django.contrib.staticfiles.storage import staticfiles_storage

from games.bots import LEVELS
from games.models import Game
from games.models.variant import Variant
from games.tables.actions import Seen
from games.tables.occasions import Occasion, occasion_of
from games.tables.sitting import Sitting
from games.words.company import ROUND_OVER, YOUR_TURN, waiting_for
from games.words.house_rules import contest

from .setup import in_force

_STYLES = ("big_tiles", "slow_tempo", "sound", "letter_keys")


class Live(NamedTuple):
    """What a page needs to follow other people's moves."""

    revision: int
    is_waiting: bool
    choice: str  # this and `show` bring the same look back after another's move
    show: str


class Frame(NamedTuple):
    id: int
    url: str
    edition: str
    version: int
    round_number: int
    seat: int
    seen: str
    title: str
    caption: str
    style: str  # the player's settings that the page acts on, as classes
    is_together: bool
    names: tuple[str, ...]
    uncovered: int | None  # on a shared device, the seat whose hand is shown
    occasion: Occasion | None
    live: Live | None
    variant: Variant

    def rules_query(self) -> str:
        chosen = None if self.occasion else in_force(self.variant)
        return chosen.query if chosen else ""


def edition() -> str:
    """Changes with any script or style sheet, so that a page from before an upgrade can tell."""
    return str(staticfiles_storage.manifest_hash)  # type: ignore[attr-defined]


def frame(sitting: Sitting, seen: Seen, choice: str, show: str, is_covered: bool) -> Frame:
    game, occasion = sitting.game, occasion_of(sitting.seat)
    live = None
    if sitting.is_live:
        live = Live(game.revision, not sitting.has_turn, choice, show)
    return Frame(
        game.pk,
        game.get_absolute_url(),
        edition(),
        game.version,
        sitting.round_number,
        sitting.seat.index,
        str(seen),
        _title(sitting),
        occasion.caption if occasion else _caption(sitting),
        " ".join(each.replace("_", "-") for each in _STYLES if getattr(sitting.player, each)),
        game.is_together,
        sitting.viewer.names,
        sitting.seat.index if sitting.is_shared and not is_covered else None,
        occasion,
        live,
        game.variant,
    )


def _title(sitting: Sitting) -> str:
    game = sitting.game
    if not sitting.is_live:
        return "Dit spil"
    if game.turn is None:
        is_over = game.status == Game.Status.FINISHED
        return f"{contest(game.target).capitalize()} er slut" if is_over else ROUND_OVER
    return YOUR_TURN if sitting.has_turn else waiting_for(game.seating[game.turn].label)


def _caption(sitting: Sitting) -> str:
    game, parts = (
        sitting.game,
        [f"Runde {sitting.round_number}" if sitting.game.target else "Én runde"],
    )
    if not game.is_together:
        parts.append(LEVELS[game.seating[-1].level].label)
    elif any(seat.earlier_wins for seat in game.seating):
        wins = "–".join(str(seat.wins) for seat in game.seating)
        parts.append(f"{'Kampe' if game.target else 'Sejre'}: {wins}")
    return " · ".join(parts)
