"""These functions write numbers, counts, tiles and bonuses in Danish."""

from collections.abc import Sequence
from datetime import date

from games.engine.scoring import Bonus
from games.engine.tiles import SPELLING, Tile

_HOW_MANY = {1: "en", 2: "to", 3: "tre"}

_WEEKDAYS = ("mandag", "tirsdag", "onsdag", "torsdag", "fredag", "lørdag", "søndag")


def tile_name(tile: Tile) -> str:
    return "-".join(SPELLING[tile])


def number(value: int) -> str:
    """Write a number with a true minus sign and Danish thousands separators."""
    return f"{value:,}".replace(",", ".").replace("-", "−")


def signed(value: int) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def counted(count: int, one: str, many: str) -> str:
    return f"{number(count)} {one if count == 1 else many}"


def tile_count(count: int) -> str:
    return counted(count, "brik", "brikker")


def spelled_tile_count(count: int) -> str:
    """Write one, two or three tiles in words."""
    return "én brik" if count == 1 else f"{_HOW_MANY[count]} brikker"


def times(count: int) -> str:
    """Write once, twice or three times in words."""
    return "én gang" if count == 1 else f"{_HOW_MANY[count]} gange"


def listed(items: Sequence[str]) -> str:
    return " og ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def listed_briefly(names: Sequence[str]) -> str:
    """List up to four names, or else three and how many more there are."""
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} andre"])


def bonus_name(bonus: Bonus) -> str:
    """Name a bonus, as in "bro" or "2 sekskanter". Any other bonus gives an empty string."""
    if bonus.hexagons > 1:
        return f"{bonus.hexagons} sekskanter"
    return "sekskant" if bonus.hexagons else "bro" if bonus.bridge else ""


def a_bonus(bonus: Bonus) -> str:
    """Name a bonus for use in a sentence, as in "en bro" or "to sekskanter"."""
    if bonus.hexagons > 1:
        return f"{_HOW_MANY[bonus.hexagons]} sekskanter"
    return f"en {bonus_name(bonus)}"


def weekday(day: date) -> str:
    return _WEEKDAYS[day.weekday()]
