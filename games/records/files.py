"""Finding the records in a file: one by one, in an array, or in a player's export."""

from collections.abc import Callable, Iterator

from games.engine import Match
from games.engine.records import RecordError, from_record

from .json_values import Found, check, decoded, values_in

EXPORT_FORMAT = "trekantdomino-export/1"
MAX_RECORD_LENGTH = 1_000_000  # characters; a whole match takes about 4,000

Notify = Callable[[str], object]


def read_matches(data: bytes, notify: Notify = lambda note: None) -> Iterator[Match | RecordError]:
    """Each record's match, or the reason it is refused. One bad record does not hide the next.

    `notify` is told of each game in an export that has no record, which is no fault of the file.
    """
    for record in _records(decoded(data), notify):
        yield record if isinstance(record, RecordError) else _replayed(record)


def _records(text: str, notify: Notify) -> Iterator[object]:
    is_empty = True
    for found in values_in(text):
        if isinstance(found, RecordError):
            yield found
        elif found.value == []:
            continue
        else:
            yield from _unpacked(found, notify)
        is_empty = False
    if is_empty:
        yield RecordError("the file holds no record")


def _unpacked(found: Found, notify: Notify) -> Iterator[object]:
    value = found.value
    if isinstance(value, dict) and value.get("format") == EXPORT_FORMAT:
        yield from _exported(value.get("games"), notify)
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        yield from value
    elif found.length > MAX_RECORD_LENGTH:
        yield RecordError(f"the record is over {MAX_RECORD_LENGTH:,} characters long")
    else:
        yield value


def _exported(games: object, notify: Notify) -> Iterator[object]:
    if not isinstance(games, list):
        yield RecordError('the export has no list of "games"')
        return
    if not games:
        notify("The export holds no game.")
    for number, game in enumerate(games, 1):
        if isinstance(game, dict) and game.get("damaged"):
            notify(f"Game {number} in the export is damaged, and has no record.")
        elif not isinstance(game, dict) or "record" not in game:
            yield RecordError(f'game {number} in the export has no "record"')
        elif game["record"] is None:
            notify(f"Game {number} in the export has no finished round.")
        else:
            yield game["record"]


def _replayed(record: object) -> Match | RecordError:
    try:
        check(record)
        return from_record(record)
    except RecordError as error:
        return error
