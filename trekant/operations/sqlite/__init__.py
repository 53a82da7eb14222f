"""The settings for SQLite are made here. They select the backend in base.py."""

from pathlib import Path
from typing import Any

WAL_LIMIT = 4 * 1024 * 1024  # SQLite's own checkpoints also come at about this many bytes.
_PRAGMAS = (
    "journal_mode=WAL",
    f"journal_size_limit={WAL_LIMIT}",  # The WAL is cut back to this size after a checkpoint.
    "synchronous=FULL",  # A move is on disk before it is answered.
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "secure_delete=ON",  # What a player deletes must not stay in free pages.
    "temp_store=MEMORY",  # Only the data directory needs to be writable.
)


def settings_for(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": __name__,
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a read cannot wait for the write lock; it just fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
        },
    }
