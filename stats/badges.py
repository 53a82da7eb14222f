"""A badge is won by a feat, and is derived from stored figures each time that it is shown.

Practice counts for nothing. Help and late rounds count, except where a medal, a crown or a streak
has a stricter rule of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.engine.tiles import SUM
from games.models.game import readable_rules

from . import drawings
from .records import Group

_NARROW, _HIGH_ROUND, _MANY_SHAPES, _MANY_ROUNDS = 5, 250, 50, 100


@dataclass(frozen=True)
class Feats:
    """This holds all that badges are given for."""

    rounds: Sequence[Group] = ()  # see `records.round_groups`
    games: Sequence[Group] = ()  # the finished ones; see `records.game_groups`
    longest_streak: int = 0
    has_gold: bool = False
    crowns: int = 0

    def total(self, figure: str) -> int:
        return sum(each[figure] for each in self.rounds)

    @property
    def wins(self) -> list[Group]:
        return [each for each in self.games if each["won"]]


class Badge(NamedTuple):
    key: str
    name: str
    task: str  # what it takes
    deed: str  # the same, once it is done
    is_won_by: Callable[[Feats], bool]

    @property
    def picture(self) -> SafeString:
        return drawings.picture(self.key)


def _has_double_bonus(rounds: Group) -> bool:
    """Tell whether the best move got a bonus that only two or three hexagons at once can give.

    Some boxes give so little for the second that a heavy tile could make up for it. Such rules
    have no double bonus, and are left out.
    """
    if not (rules := readable_rules(rounds["house_rules"])):
        return False
    single, *several = rules.hexagons
    otherwise = max(single, rules.bridge, rules.zeros_opening) + max(SUM)
    return bool(otherwise < min(several) <= rounds["move"])


def _for_beating(level: str, name: str) -> Badge:
    label = LEVELS[level].label
    return Badge(
        level,
        name,
        f"Slå computeren på {label}.",
        f"Du har slået {label}.",
        lambda feats: any(not each["together"] and each["against"] == level for each in feats.wins),
    )


def _for_streak(key: str, name: str, days: int) -> Badge:
    return Badge(
        key,
        name,
        f"Spil dagens runde {days} dage i træk.",
        f"Du har spillet {days} dage i træk.",
        lambda feats: feats.longest_streak >= days,
    )


BADGES = (
    Badge(
        "first",
        "Godt begyndt",
        "Spil din første runde færdig.",
        "Du har spillet din første runde.",
        lambda feats: bool(feats.rounds),
    ),
    Badge(
        "bridge",
        "Brobygger",
        "Byg en bro.",
        "Du har bygget en bro.",
        lambda feats: feats.total("built") > 0,
    ),
    Badge(
        "hexagon",
        "Hele vejen rundt",
        "Luk en sekskant.",
        "Du har lukket en sekskant.",
        lambda feats: feats.total("closed") > 0,
    ),
    Badge(
        "double",
        "Dobbelt sekskant",
        "Få dobbelt bonus for to sekskanter med én brik.",
        "Du har lukket to sekskanter med én brik.",
        lambda feats: any(map(_has_double_bonus, feats.rounds)),
    ),
    Badge(
        "rocket",
        "Raket",
        f"Få {_HIGH_ROUND} point i én runde.",
        f"Du har nået {_HIGH_ROUND} point i én runde.",
        lambda feats: any(each["best"] >= _HIGH_ROUND for each in feats.rounds),
    ),
    _for_beating("let", "Let som en fjer"),
    _for_beating("mellem", "Over bakken"),
    _for_beating("svaer", "Sværvægter"),
    _for_beating("ekspert", "Professor"),
    Badge(
        "narrow",
        "På målstregen",
        f"Vind med højst {_NARROW} point.",
        f"Du har vundet med højst {_NARROW} point.",
        lambda feats: any(each["closest"] <= _NARROW for each in feats.wins),
    ),
    _for_streak("week", "En hel uge", 7),
    _for_streak("month", "En hel måned", 30),
    _for_streak("hundred", "Lagkage", 100),
    Badge(
        "gold",
        "Guldvinder",
        "Få guld i dagens runde.",
        "Du har fået guld i dagens runde.",
        lambda feats: feats.has_gold,
    ),
    Badge(
        "crown",
        "Kronet",
        "Vind ugen i din familie.",
        "Du har vundet ugen i din familie.",
        lambda feats: feats.crowns > 0,
    ),
    Badge(
        "company",
        "Godt selskab",
        "Spil en kamp med familie eller venner.",
        "Du har spillet med familie eller venner.",
        lambda feats: any(each["together"] for each in feats.games),
    ),
    Badge(
        "house",
        "Fuldt hus",
        "Vind over mindst tre på én gang.",
        "Du har vundet over mindst tre på én gang.",
        lambda feats: any((each["opponents"] or 0) >= 3 for each in feats.wins),
    ),
    Badge(
        "bridges",
        "Storebælt",
        f"Byg {_MANY_SHAPES} broer.",
        f"Du har bygget {_MANY_SHAPES} broer.",
        lambda feats: feats.total("built") >= _MANY_SHAPES,
    ),
    Badge(
        "hexagons",
        "Flittig bi",
        f"Luk {_MANY_SHAPES} sekskanter.",
        f"Du har lukket {_MANY_SHAPES} sekskanter.",
        lambda feats: feats.total("closed") >= _MANY_SHAPES,
    ),
    Badge(
        "regular",
        "Stamgæst",
        f"Spil {_MANY_ROUNDS} runder.",
        f"Du har spillet {_MANY_ROUNDS} runder.",
        lambda feats: feats.total("count") >= _MANY_ROUNDS,
    ),
)


def badges_for(feats: Feats) -> list[Badge]:
    return [each for each in BADGES if each.is_won_by(feats)]
