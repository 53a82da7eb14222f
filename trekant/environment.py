"""Settings are read from the environment or a file here. A bad value's error names its variable.

A skipped line could start the site on a new, empty database, so any doubt stops start-up.
"""

import logging
import os
import re
import secrets
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from io import StringIO
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values
from platformdirs import user_data_path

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


def load_settings_file() -> None:
    """Copy the settings file into the environment, where it replaces what is set."""
    if file := text("TREKANT_SETTINGS_FILE"):
        os.environ.update(read_settings_file(Path(file)))
        # A process that we start later must get these values, even if the file has been edited.
        del os.environ["TREKANT_SETTINGS_FILE"]


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("0", "1", "false", "true"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true")


def debug() -> bool:
    is_on = flag("TREKANT_DEBUG")
    host = urlsplit(origin("TREKANT_BASE_URL")).hostname
    if is_on and host not in (None, "localhost", "127.0.0.1", "::1"):
        raise ImproperlyConfigured(
            "TREKANT_DEBUG cannot be on while TREKANT_BASE_URL is a public address."
        )
    return is_on


def token(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[\w.~+/=-]{20,}", value, re.ASCII):
        raise ImproperlyConfigured(f"{name} must be at least 20 random letters and digits.")
    return value


def day(name: str, default: str) -> date:
    value = text(name, default)
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be a date like {default}, not {value!r}."
        ) from None


def links(name: str) -> list[tuple[str, str]]:
    """Read entries like `Label=https://address`, joined by semicolons."""
    result = []
    for entry in filter(str.strip, text(name).split(";")):
        label, _, address = (part.strip() for part in entry.partition("="))
        if not label or not re.fullmatch(r"https?://[^\s/]+\S*", address):
            raise ImproperlyConfigured(
                f"{name} takes entries like Yatzy=https://example.dk/, not {entry.strip()!r}."
            )
        result.append((label, address))
    return result


def origin(name: str) -> str:
    """Read an address with no path, such as https://example.dk, or "" if it is not set."""
    value = text(name).lower().rstrip("/")
    if value and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", value):
        raise ImproperlyConfigured(
            f"{name} must be an address with no path, like https://example.dk, not {text(name)!r}."
        )
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(entry) for entry in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} takes addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def path(name: str, default: Callable[[], Path]) -> Path:
    try:
        return Path(text(name) or default()).expanduser().absolute()
    except RuntimeError:
        raise ImproperlyConfigured(
            f"{name} must be a whole path, since the home directory is not known."
        ) from None


def data_dir() -> Path:
    directory = path("TREKANT_DATA_DIR", lambda: user_data_path("trekantdomino"))
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(directory, error) from None
    return directory


def unusable(directory: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to {directory} ({error.strerror}). Let this user write there. "
        "A site's games are in that directory, so another TREKANT_DATA_DIR starts an empty one."
    )


def secret_key(directory: Path) -> str:
    if given := text("TREKANT_SECRET_KEY"):
        if len(given) < 50 or len(set(given)) < 5:
            raise ImproperlyConfigured("TREKANT_SECRET_KEY must be at least 50 random characters.")
        return given
    file = directory / "secret_key"
    try:
        if not file.exists():
            _create_once(file, secrets.token_urlsafe(50))
    except OSError as error:
        raise unusable(directory, error) from None
    with suppress(OSError):  # A host may mount the file read-only.
        make_private(file)  # It may have been copied here with another mode.
    try:
        key = file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {file} ({error.strerror}). Let this user read it."
        ) from None
    if not key:
        raise ImproperlyConfigured(
            f"{file} is empty. Put the site's key back, or on a new site delete the file."
        )
    return key


def make_private(file: Path) -> None:
    """Keep other users out of a file, if it exists. Opening it would drop our locks on it."""
    with suppress(FileNotFoundError):
        if (mode := file.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            file.chmod(mode & stat.S_IRWXU)


def _create_once(file: Path, content: str) -> None:
    """Create the file whole and with mode 0600, unless another process has just created it."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, file)


def read_settings_file(path: Path) -> dict[str, str]:
    try:
        text = path.read_text("utf-8-sig", errors="replace")  # A comment may be in Latin-1.
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read TREKANT_SETTINGS_FILE, {path}: {error.strerror}."
        ) from None
    if "\0" in text:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text.")
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # A bad line is reported below.
    settings = {}
    # Each line is parsed alone, since dotenv would skip a bad one and go on.
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            parsed = dotenv_values(stream=StringIO(line), interpolate=False)
            name, value = parsed.popitem() if parsed else ("", None)
            if fault := _fault(name, value):
                # The message leaves out the line's text, which may hold a password.
                raise ImproperlyConfigured(f"{path}, line {number} {fault}")
            settings[name] = str(value)
    return settings


def _fault(name: str, value: str | None) -> str | None:
    if value is None or not (name.isascii() and name.isidentifier()):
        return "is not NAME=value, or has a quote left open."
    if "\n" in value:
        return "has a line break in its value."
    if "\N{REPLACEMENT CHARACTER}" in value:
        return "is not UTF-8 text."
    is_directory = name in ("TREKANT_DATA_DIR", "TREKANT_BACKUP_DIR")
    if is_directory and value and not value.startswith(("/", "~")):
        return "must give a whole path, or the data would depend on where a command is run."
    if name not in NAMES and _is_meant_for_us(name.upper()):
        [nearest] = get_close_matches(name.upper(), NAMES, n=1, cutoff=0)
        return f"sets {name}, which is no setting. The nearest is {nearest}."
    return None


def _is_meant_for_us(name: str) -> bool:
    """Tell a misspelt setting from a variable for a library, such as PGPASSWORD."""
    if name.startswith("TREKANT") or f"TREKANT_{name}" in NAMES:
        return True
    # Many proper names are close to PORT, such as PGPORT.
    return name == "PORT" or bool(get_close_matches(name, set(NAMES) - {"PORT"}, cutoff=0.8))
