"""What the commands that read record files share."""

import sys
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError

from games.engine import Match
from games.engine.records import RecordError
from games.records.files import Notify, read_matches

FILE_HELP = "JSON records, one by one or in an array, or a player's export; - reads standard input"


def matches_in(file: str, notify: Notify) -> Iterator[Match | RecordError]:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    return read_matches(data, notify)
