"""Names are checked here, and a `Viewer` knows which seat is "du" and the other seats' names."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import bidirectional

import regex

from .notices import Refused

_YOU = "Du"
COMPUTERS = ("Ida", "Otto", "Karla", "Viggo", "Alma")
FORMER = "En tidligere spiller"
LONGEST = 16  # characters as a reader counts them
TOO_LONG = "Navnet er for langt. Der er plads til {0} tegn."
TAKEN = "Der er allerede en, der hedder {0}. Tilføj fx et forbogstav."
MISSING = "Skriv et navn."
_CODE_POINTS = 4  # stored for each character, on average; one emoji can take ten
# Joiners, selectors and tags are invisible, but emoji are built of them.
_EMOJI = regex.compile(
    r"\U0001F3F4[\U000E0061-\U000E007A]{2,6}\U000E007F|[0-9#*]\uFE0F?\u20E3"
    r"|(?:\p{ExtPict}[\uFE0E\uFE0F\p{EMod}]?\u200D)*\p{ExtPict}[\uFE0E\uFE0F\p{EMod}]?"
)
_INVISIBLE = regex.compile(r"[\p{C}\p{Zl}\p{Zp}\p{DI}\u2800]|^\p{M}|\p{M}{4}")
# Persian and the Indic scripts spell with two joiners, which only shape the letters beside them.
_JOINER = regex.compile(
    r"(?<=[[\p{L}\p{M}]--[\p{Latin}\p{DI}]])[\u200C\u200D](?=[\p{L}--\p{DI}])"
    r"|(?<=\p{ccc=Virama})[\u200C\u200D]",
    regex.V1,
)
_RESERVED = regex.compile(r"du|dig|computer \d")


def clean_name(typed: str, taken: Iterable[str] = (), longest: int = LONGEST) -> str:
    """Normalise a typed name. Refuse one that is empty, invisible, too long, reserved or taken."""
    name = regex.sub(r"[\p{Zs}\t]+", " ", unicodedata.normalize("NFC", typed)).strip(" ")
    if not name:
        raise Refused(MISSING)
    if _INVISIBLE.search(_JOINER.sub("", _EMOJI.sub("x", name))):
        raise Refused("Navnet indeholder usynlige tegn. Skriv det igen med almindelige bogstaver.")
    if len(name) > longest * _CODE_POINTS or len(regex.findall(r"\X", name)) > longest:
        raise Refused(TOO_LONG.format(longest))
    if _RESERVED.fullmatch(name_key(name)):
        raise Refused("Det navn ville forvirre de andre. Vælg et andet.")
    if is_among(name, taken):
        raise Refused(TAKEN.format(isolated(name)))
    return name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key that is equal for two names that a reader would take for the same."""
    return regex.sub(r"\p{DI}", "", unicodedata.normalize("NFKC", name).casefold())


def is_among(name: str, others: Iterable[str]) -> bool:
    return name_key(name) in map(name_key, others)


def isolated(name: str) -> str:
    """Isolate a right-to-left name, which would otherwise pull the sentence's numbers along."""
    if name.isascii() or not any(bidirectional(character) in ("R", "AL") for character in name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def computer_name(seat: int, taken: Iterable[str]) -> str:
    """Pick a computer's name that is not taken, since a person may well be called Ida."""
    used = set(map(name_key, taken))
    return next((name for name in COMPUTERS if name_key(name) not in used), stand_in_name(seat))


def stand_in_name(seat: int) -> str:
    """Name a computer by its seat. No person can have this name, so no leaver can have had it."""
    return f"Computer {seat + 1}"


class Viewer(NamedTuple):
    """A viewer is the reader of a text about a game: their own seat, and every seat's name."""

    seat: int | None  # None when the reader is none of the players, or all of them
    names: tuple[str, ...]  # by seat; users' own text, so markup must escape it
    taken_at: tuple[int, ...] = ()  # by seat: the move at which its present player took over

    def name(self, seat: int) -> str:
        """Return the seat's name, or "Du", as it is written at the start of a sentence."""
        return _YOU if seat == self.seat else self.names[seat]

    def mid_sentence(self, seat: int) -> str:
        name = self.name(seat)
        return name.lower() if name in (_YOU, FORMER) else name

    def possessive(self, seat: int) -> str:
        """Say whose points some are, as in "dine", "Idas" or "Jens'"."""
        if seat == self.seat:
            return "dine"
        name = self.mid_sentence(seat)
        return f"{name}'" if name.lower().endswith(("s", "x", "z")) else f"{name}s"

    def at(self, move: int) -> "Viewer":
        """Return the viewer with the names as they were when the move of that index was made."""
        if not self.taken_at:
            return self
        gone = [seat for seat, first in enumerate(self.taken_at) if move < first]
        names = tuple(FORMER if seat in gone else name for seat, name in enumerate(self.names))
        return Viewer(None if self.seat in gone else self.seat, names)


ALONE = Viewer(0, ("", *COMPUTERS))  # a person in the first seat, against computers
