"""The names that people give themselves at a table."""

import unicodedata
from collections.abc import Iterable

import regex

from .viewer import COMPUTERS, SPARE_NAME

LONGEST = 16  # characters as a reader counts them
_STORED = 64  # code points; one emoji can take ten

# Joiners, selectors and tags are invisible, but emoji are built of them.
_EMOJI = regex.compile(
    r"\U0001F3F4[\U000E0061-\U000E007A]{2,6}\U000E007F|[0-9#*]\uFE0F?\u20E3"
    r"|(?:\p{ExtPict}[\uFE0E\uFE0F\p{EMod}]?\u200D)*\p{ExtPict}[\uFE0E\uFE0F\p{EMod}]?"
)
_UNSEEN = regex.compile(r"[\p{C}\p{Zl}\p{Zp}\p{DI}\u2800]|^\p{M}|\p{M}{4}")
_PRONOUNS = ("du", "dig")


class BadName(ValueError):
    """Its text is for the player."""


def clean_name(typed: str, taken: Iterable[str] = ()) -> str:
    name = regex.sub(r"[\p{Zs}\t]+", " ", unicodedata.normalize("NFC", typed)).strip(" ")
    if not name:
        raise BadName("Skriv et navn.")
    if _UNSEEN.search(_EMOJI.sub("x", name)):
        raise BadName("Navnet indeholder usynlige tegn. Skriv det igen med almindelige bogstaver.")
    if len(name) > _STORED or len(regex.findall(r"\X", name)) > LONGEST:
        raise BadName(f"Navnet er for langt. Der er plads til {LONGEST} tegn.")
    if _likeness(name) in _PRONOUNS:
        raise BadName("Det navn ville forvirre de andre. Vælg et andet.")
    if is_among(name, taken):
        raise BadName(f"Der er allerede en, der hedder {name}. Tilføj fx et forbogstav.")
    return name


def is_among(name: str, others: Iterable[str]) -> bool:
    return _likeness(name) in map(_likeness, others)


def computer_name(taken: Iterable[str]) -> str:
    """A grandchild may well be called Ida, and then the computer is not."""
    used = set(map(_likeness, taken))
    return next(name for name in (*COMPUTERS, SPARE_NAME) if _likeness(name) not in used)


def _likeness(name: str) -> str:
    return regex.sub(r"\p{DI}", "", unicodedata.normalize("NFKC", name).casefold())
