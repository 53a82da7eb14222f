"""Who is reading: which seat is "du", and what the others are called."""

from typing import NamedTuple

YOU = "Du"
COMPUTERS = ("Ida", "Otto", "Karla")
SPARE_NAME = "Viggo"  # for a computer, when people have the others


class Viewer(NamedTuple):
    seat: int | None  # None when the reader is none of the players, or all of them
    names: tuple[str, ...]  # by seat; users' own text, so markup must escape it

    def name(self, seat: int) -> str:
        """To begin a sentence with."""
        return YOU if seat == self.seat else self.names[seat]

    def mid_sentence(self, seat: int) -> str:
        return YOU.lower() if seat == self.seat else self.names[seat]


ALONE = Viewer(0, ("", *COMPUTERS))  # a person in the first seat, against computers
