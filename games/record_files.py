"""This module reads record files for the commands, however an editor saved them.

games.engine.records defines the record format itself.
"""

import json
import re
from collections.abc import Callable, Iterator
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from games.engine import Match
from games.engine.errors import quoted
from games.engine.records import RecordError, from_record

EXPORT_FORMAT = "trekantdomino-export/1"
MAX_RECORD_LENGTH = 1_000_000  # characters; a whole match takes about 4,000
_MAX_NESTING = 32
_TOO_DEEP = f"the JSON nests more than {_MAX_NESTING} levels deep"
Notify = Callable[[str], object]


class JsonValue(NamedTuple):
    value: object  # to be passed through `_check` before use
    length: int  # in characters


def read_matches(data: bytes, notify: Notify = lambda note: None) -> Iterator[Match | RecordError]:
    """Yield each record's match, or the reason to refuse it. A bad record does not hide the next.

    `notify` is told of each game in an export that has no record, which is no fault of the file.
    """
    for record in _records(decoded(data), notify):
        yield record if isinstance(record, RecordError) else _match_or_error(record)


def decoded(data: bytes) -> str:
    # Only free text such as a name can hold other than ASCII, and the rules ignore it.
    return TextIOWrapper(BytesIO(data), json.detect_encoding(data), errors="replace").read()


def _records(text: str, notify: Notify) -> Iterator[object]:
    is_empty = True
    for found in values_in(text):
        if isinstance(found, RecordError):
            yield found
        elif found.value == []:
            continue
        else:
            yield from _records_in_value(found, notify)
        is_empty = False
    if is_empty:
        yield RecordError("the file holds no record")


def _records_in_value(found: JsonValue, notify: Notify) -> Iterator[object]:
    value = found.value
    if isinstance(value, dict) and value.get("format") == EXPORT_FORMAT:
        yield from _records_in_export(value.get("games"), notify)
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        yield from value
    elif found.length > MAX_RECORD_LENGTH:
        yield RecordError(f"the record is over {MAX_RECORD_LENGTH:,} characters long")
    else:
        yield value


def _records_in_export(games: object, notify: Notify) -> Iterator[object]:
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


def _match_or_error(record: object) -> Match | RecordError:
    try:
        _check(record)
        return from_record(record)
    except RecordError as error:
        return error


# Joined files keep their byte-order marks, and text pasted from a chat its code fences.
_BLANK = re.compile(r"[\s\ufeff]+|```[A-Za-z]*")
_FIRST_WINDOW = 8192  # characters
_LONGEST_WORD = len("-Infinity")


def sole_value(text: str) -> object:
    values = []
    for found in values_in(text):
        if isinstance(found, RecordError):
            raise found
        values.append(found.value)
    if len(values) != 1:
        raise RecordError(f"expected one JSON value, not {len(values)}")
    _check(values[0])
    return values[0]


def values_in(text: str) -> Iterator[JsonValue | RecordError]:
    """Yield each JSON value in the text. A broken one is one error, and does not hide the next."""
    start, line, counted = _after_blank(text, 0), 1, 0
    while start < len(text):
        if found := _valid_value(text, start):
            yield found
            end = start + found.length
        else:
            line, counted = line + text.count("\n", counted, start), start
            end = _end_of_broken_value(text, start)
            yield _broken_value(text[start:end].rstrip(), line, _column(text, start))
        start = _after_blank(text, end)


def _after_blank(text: str, start: int) -> int:
    while found := _BLANK.match(text, start):
        start = found.end()
    return start


def _valid_value(text: str, start: int) -> JsonValue | None:
    """Return the object or array that starts here, or None if it is not valid JSON.

    It is read from a growing window, since each of json's errors counts all the lines before it.
    """
    size = _FIRST_WINDOW
    while text[start] in "[{":
        try:
            return JsonValue(*_DECODER.raw_decode(text[start : start + size]))
        except json.JSONDecodeError as error:
            if start + size >= len(text) or not _ran_out(error, size - _LONGEST_WORD):
                break
        except (RecursionError, ValueError):
            break
        size *= 4
    return None


def _ran_out(error: json.JSONDecodeError, end: int) -> bool:
    return error.pos >= end or error.msg.startswith("Unterminated")


class _RepeatedKey(NamedTuple):
    """This replaces an object that repeats a key, so that only the record with it is refused."""

    key: str


def _as_object(pairs: list[tuple[str, object]]) -> dict[str, object] | _RepeatedKey:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            return _RepeatedKey(key)
        result[key] = value
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_as_object)


def _check(value: object, allowed: int = _MAX_NESTING) -> None:
    """Refuse a value that gives a key twice or nests too deep."""
    if isinstance(value, _RepeatedKey):
        raise RecordError(f"the key {quoted(value.key)} is given twice")
    if isinstance(value, dict | list):
        if not allowed:
            raise RecordError(_TOO_DEEP)
        for child in value.values() if isinstance(value, dict) else value:
            _check(child, allowed - 1)


_LINE = re.compile(r"[^\s\ufeff].*")  # a line without its indentation
# A string ends with its line at the latest, so a lost quote spoils that line alone.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[{]+|[\]}]+')
_FORMAT_KEY = re.compile(r'"format"\s*:')
_TRAILING_COMMA = re.compile(r",\s*([\]}])")


def _end_of_broken_value(text: str, start: int) -> int:
    """Return the start of the first line that cannot belong to the value at `start`."""
    margin, is_array = _column(text, start), text[start] == "["
    depth, awaits_value = 0, False
    objects: dict[int, int] = {}  # the start of each open object that begins a line, by depth
    for line in _LINE.finditer(text, start):
        if line.start() > start:
            is_outdented = _column(text, line.start()) <= margin
            if _starts_new_value(line[0][0], is_outdented, depth > 0, awaits_value):
                return line.start()
        for token in _TOKEN.finditer(text, *line.span()):
            if token[0][0] in "[{":
                depth += len(token[0])
                objects.pop(depth, None)
                if token[0] == "{" and start < token.start() == line.start():
                    objects[depth] = token.start()
            elif token[0][0] in "]}":
                depth = max(depth - len(token[0]), 0)
            elif depth in objects and not is_array and _FORMAT_KEY.match(text, token.start()):
                return objects[depth]  # a record, taken for a part of one that was cut short
        awaits_value = line[0].rstrip().endswith(("[", ",", ":"))
    return len(text)


def _starts_new_value(first: str, is_outdented: bool, is_open: bool, awaits_value: bool) -> bool:
    if first in "[{":
        return not is_open or (is_outdented and not awaits_value)
    return first == "`" or (is_outdented and not is_open and first not in '"]},')


def _broken_value(source: str, line: int, margin: int) -> JsonValue | RecordError:
    try:
        _DECODER.raw_decode(source)
    except json.JSONDecodeError as error:
        if _ran_out(error, len(source)):
            return RecordError(f"not JSON: what begins on line {line} is cut short")
        return RecordError(_syntax_fault(error, line, margin))
    except RecursionError:
        return RecordError(_TOO_DEEP)
    except ValueError:
        return RecordError(f"what begins on line {line} holds an overlong number")
    # What merely begins with a number or a word is one value, and not one for each piece.
    return JsonValue(source, len(source))


def _syntax_fault(error: json.JSONDecodeError, first_line: int, margin: int) -> str:
    source, position, cause = error.doc, error.pos, error.msg.removesuffix(" at")
    # Python points at the comma or at the bracket, depending on its version.
    comma = source.rfind(",", 0, position + 1)
    if comma >= 0 and (found := _TRAILING_COMMA.match(source, comma)) and position < found.end():
        position, cause = comma, f"a trailing comma before {found[1]}"
    elif source.startswith(("//", "/*", "#"), position):
        cause = "JSON has no comments"
    breaks = source.count("\n", 0, position)
    place = _column(source, position) + 1 + (0 if breaks else margin)
    return f"not JSON at line {first_line + breaks}, column {place}: {cause}"


def _column(text: str, position: int) -> int:
    """Return the column of a position in the text, counted from 0."""
    return position - text.rfind("\n", 0, position) - 1
