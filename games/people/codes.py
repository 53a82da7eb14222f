"""Codes that people read aloud, write down and type."""

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
A_GROUP = 4
# Each letter is taken for the sign that it can look like in someone's handwriting.
_LOOKALIKES = str.maketrans("SZBGUOØQDILJ", "5286V0000111")


def grouped(code: str) -> str:
    return "-".join(code[start : start + A_GROUP] for start in range(0, len(code), A_GROUP))


def bare(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def folded(typed: str) -> str:
    """Give all the ways in which a code can be misread one spelling."""
    return bare(typed).translate(_LOOKALIKES)
