"""A file of settings, in the syntax of systemd's EnvironmentFile=. See systemd.exec(5)."""

import re
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

_QUOTED = r"""
    [ \t]* (?: ' (?P<single> [^']* ) '? | " (?P<double> (?: [^"\\] | \\.? )* ) "? )
"""
# Quotes count only before the first bare character, and nothing is ever expanded.
_ENTRY = rf"""
    [#;] [^\r\n]*
    | (?P<name> [^ \t\r\n] [^=\r\n]* )
      (?: = (?P<quoted> (?: {_QUOTED} )* ) [ \t]* (?P<bare> (?: [^\\\r\n] | \\.? )* ) )?
"""
_FLAGS = re.VERBOSE | re.DOTALL


def read(path: Path) -> dict[str, str]:
    try:
        content = path.read_bytes().decode(errors="surrogateescape")  # a comment may be Latin-1
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read TREKANT_SETTINGS_FILE, {path}: {error.strerror}."
        ) from None
    if "\0" in content:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text.")
    settings = {}
    for entry in re.finditer(_ENTRY, content, _FLAGS):
        if entry["name"] is None:
            continue
        # Messages give the line's number and not its text, which may hold a password.
        line = content.count("\n", 0, entry.start()) + 1
        name = entry["name"].rstrip(" \t")
        if entry["bare"] is None or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            print(f"trekant: {path}, line {line} is not NAME=value. Ignored.", file=sys.stderr)
            continue
        settings[name] = _unquoted(entry["quoted"]) + _unescaped(entry["bare"])
        if re.search("[\udc80-\udcff]", settings[name]):
            raise ImproperlyConfigured(f"{path}, line {line} is not UTF-8 text.")
        if re.search(r"\n\w+=", settings[name]):
            print(f"trekant: {path}, line {line} has a quote left open.", file=sys.stderr)
    return settings


def _unquoted(text: str) -> str:
    return "".join(
        part["single"] or re.sub(r'\\(?:(["\\`$])|\n|\Z)', r"\1", part["double"] or "")
        for part in re.finditer(_QUOTED, text, _FLAGS)
    )


def _unescaped(text: str) -> str:
    """Also drops the blanks at the end, unless they are escaped."""
    return re.sub(r"\\(?:[\r\n]|(.)|\Z)|[ \t]+\Z", r"\1", text)
