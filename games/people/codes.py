"""Codes that people read aloud, write down and type."""

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
A_GROUP = 4


def grouped(code: str) -> str:
    return "-".join(code[start : start + A_GROUP] for start in range(0, len(code), A_GROUP))


def bare(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()
