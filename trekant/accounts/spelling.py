"""The same words, as different keyboards type them."""

import unicodedata

# Not U+02BC: it counts as a letter, so a stored name may hold it.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u00b4\u0060\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)


def plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.translate(_PLAIN)).translate(_PLAIN).strip()


def tidy_name(name: str) -> str:
    return " ".join(plain(name).split())


def login_name(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy_name(tidy_name(name).casefold())


def stored_forms(password: str) -> list[str]:
    """Release 1 hashed a password as typed, with a phone's last space or curly apostrophe."""
    usual = plain(password)
    return list(dict.fromkeys([usual, password, f"{usual} ", usual.replace("'", "\u2019")]))
