"""Who is reading: which seat is "du", and what the others are called."""

from typing import NamedTuple
from unicodedata import bidirectional

YOU = "Du"
COMPUTERS = ("Ida", "Otto", "Karla", "Viggo", "Alma")
FORMER = "En tidligere spiller"


def isolated(name: str) -> str:
    """A name that runs from right to left would otherwise take the sentence's numbers along."""
    if name.isascii() or not any(bidirectional(sign) in ("R", "AL") for sign in name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


class Viewer(NamedTuple):
    seat: int | None  # None when the reader is none of the players, or all of them
    names: tuple[str, ...]  # by seat; users' own text, so markup must escape it
    taken_at: tuple[int, ...] = ()  # by seat: the round's earlier moves were someone else's

    def name(self, seat: int) -> str:
        """To begin a sentence with."""
        return YOU if seat == self.seat else self.names[seat]

    def mid_sentence(self, seat: int) -> str:
        name = self.name(seat)
        return name.lower() if name in (YOU, FORMER) else name

    def at(self, move: int) -> "Viewer":
        """With the names as they were when the move of that index was made."""
        if not self.taken_at:
            return self
        gone = [seat for seat, first in enumerate(self.taken_at) if move < first]
        names = tuple(FORMER if seat in gone else name for seat, name in enumerate(self.names))
        return Viewer(None if self.seat in gone else self.seat, names)


ALONE = Viewer(0, ("", *COMPUTERS))  # a person in the first seat, against computers
