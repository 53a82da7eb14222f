"""The commands share these arguments: a record file, house rules and a target."""

import sys
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError

from games.engine import InvalidRules, Match, Rules
from games.engine.errors import quoted
from games.engine.records import RecordError
from games.engine.rules import PRESETS
from games.record_files import Notify, decoded, read_matches, sole_value

FILE_HELP = "JSON records, one by one or in an array, or a player's export; - reads standard input"
RULES_HELP = f'{", ".join(PRESETS)}, JSON such as {{"draws": 1}}, or a file that holds such JSON'
SINGLE_ROUND = "none"


def matches_in(file: str, notify: Notify) -> Iterator[Match | RecordError]:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    return read_matches(data, notify)


def rules_from(option: str) -> Rules:
    if preset := PRESETS.get(option.strip().lower()):
        return preset
    try:
        text = option if option.lstrip().startswith(("{", "[")) else _file_text(option)
        return Rules.from_json(sole_value(text))
    except (RecordError, InvalidRules) as error:
        raise CommandError(f"--rules: {error}.") from None


def _file_text(name: str) -> str:
    try:
        return decoded(Path(name).read_bytes())
    except OSError as error:
        raise CommandError(
            f"Cannot read {quoted(name)}: {error.strerror}. --rules takes {RULES_HELP}."
        ) from None


def target_from(option: object) -> int | None:
    text = str(option).strip().lower()
    if text in (SINGLE_ROUND, "null"):
        return None
    try:
        if (target := int(text)) > 0:
            return target
    except ValueError:
        pass
    raise CommandError(
        f"--target takes a positive whole number or {SINGLE_ROUND}, not {quoted(text)}."
    )
