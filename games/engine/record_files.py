"""Finding the records in a file, however an editor saved it."""

import json
import re
from collections.abc import Iterator

from .errors import quoted
from .match import Match
from .records import RecordError, from_record

MAX_RECORD_LENGTH = 1_000_000  # characters; a whole match takes about 4,000
MAX_NESTING = 32

_TOO_DEEP = f"the record nests more than {MAX_NESTING} levels deep"
_BLANK = re.compile(r"[\s\ufeff]*")  # joined files keep their byte-order marks
# The rest of a line, plus the indented or closing lines of a pretty-printed record.
_REST_OF_RECORD = re.compile(r'.*(?:\n(?![ \t]*\{.*"format")[ \t\]}].*)*')


def read_matches(data: bytes) -> Iterator[Match | RecordError]:
    """Each record's match, or the reason it is refused. One bad record does not hide the next."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Only free text such as a name can hold other than ASCII, and the rules ignore it.
        text = data.decode("utf-8", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")

    start = _skip(_BLANK, text, 0)
    if start == len(text):
        yield RecordError("the file holds no record")
    line, counted = 1, 0
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        end = _skip(_REST_OF_RECORD, text, start)
        try:
            value, end = _decode(text, start, end, line)
            yield from_record(value)
        except RecordError as error:
            yield error
        start = _skip(_BLANK, text, end)


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _decode(text: str, start: int, likely_end: int, line: int) -> tuple[object, int]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    try:
        value, length = decoder.raw_decode(text[start : start + MAX_RECORD_LENGTH])
    except json.JSONDecodeError as error:
        if likely_end - start > MAX_RECORD_LENGTH:
            raise RecordError(f"the record is over {MAX_RECORD_LENGTH:,} characters long") from None
        if start + error.pos >= likely_end:
            raise RecordError(f"not JSON: the record on line {line} is cut short") from None
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        raise RecordError(f"not JSON at {where}: {error.msg}") from None
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError(f"the record on line {line} holds an overlong number") from None
    if not isinstance(value, dict):
        raise RecordError(f"a record is a JSON object, not {quoted(text[start:likely_end])}")
    if _nests_too_deep(value):
        raise RecordError(_TOO_DEEP)
    return value, start + length


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            raise RecordError(f"the key {quoted(key)} is given twice")
        result[key] = value
    return result


def _nests_too_deep(value: object, allowed: int = MAX_NESTING) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return allowed == 0 or any(_nests_too_deep(child, allowed - 1) for child in children)
