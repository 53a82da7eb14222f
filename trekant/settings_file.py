"""A file of settings, in python-dotenv's syntax.

A line that is lost could start the site on a new, empty database, so any doubt stops start-up.
"""

from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import Binding, parse_stream

NAMES = (
    "DATABASE_URL",
    "PORT",
    "TREKANT_BACKUP_DIR",
    "TREKANT_BASE_URL",
    "TREKANT_CONTACT",
    "TREKANT_DAILY_START",
    "TREKANT_DATA_DIR",
    "TREKANT_DEBUG",
    "TREKANT_METRICS_TOKEN",
    "TREKANT_OPERATOR",
    "TREKANT_OTHER_GAMES",
    "TREKANT_PUSH_ORIGIN",
    "TREKANT_SECRET_KEY",
    "TREKANT_SETTINGS_FILE",
    "TREKANT_SKIP_CHORES",
    "TREKANT_TRUSTED_PROXIES",
)


def read(path: Path) -> dict[str, str]:
    try:
        text = path.read_text("utf-8-sig", errors="replace")  # a comment may be Latin-1
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read TREKANT_SETTINGS_FILE, {path}: {error.strerror}."
        ) from None
    if "\0" in text:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text.")
    settings = {}
    for entry in parse_stream(StringIO(text)):
        if entry.key is None and not entry.error:  # a comment
            continue
        if fault := _fault(entry.key or "", entry.value):
            # The line's number and not its text, which may hold a password.
            raise ImproperlyConfigured(f"{path}, line {_line(entry)} {fault}")
        settings[str(entry.key)] = str(entry.value)
    return settings


def _fault(name: str, value: str | None) -> str | None:
    if value is None or not (name.isascii() and name.isidentifier()):
        return "is not NAME=value, or has a quote left open."
    if "\n" in value:
        return "has a quote left open, or a line break in its value."
    if "\N{REPLACEMENT CHARACTER}" in value:
        return "is not UTF-8 text."
    if (
        name in ("TREKANT_DATA_DIR", "TREKANT_BACKUP_DIR")
        and value
        and not value.startswith(("/", "~"))
    ):
        return "must give a whole path, or the data would depend on where a command is run."
    if name not in NAMES and _is_meant_for_us(name.upper()):
        [nearest] = get_close_matches(name.upper(), NAMES, n=1, cutoff=0)
        return f"sets {name}, which is no setting. The nearest is {nearest}."
    return None


def _is_meant_for_us(name: str) -> bool:
    """Other names are let through for the libraries, such as PGPASSWORD."""
    if name.startswith("TREKANT") or f"TREKANT_{name}" in NAMES:
        return True
    # Many proper names are close to PORT, such as PGPORT.
    return name == "PORT" or bool(get_close_matches(name, set(NAMES) - {"PORT"}, cutoff=0.8))


def _line(entry: Binding) -> int:
    """An entry includes the blank lines before it."""
    text, first = entry.original
    return first + text.removesuffix(text.lstrip()).count("\n")
