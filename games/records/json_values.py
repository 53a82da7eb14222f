"""The JSON values in a text, however an editor saved it, and plain words for what is not JSON."""

import json
import re
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from games.engine.errors import quoted
from games.engine.records import RecordError

from .breaks import column, end_of_broken

MAX_NESTING = 32

_TOO_DEEP = f"the JSON nests more than {MAX_NESTING} levels deep"
# Joined files keep their byte-order marks, and text pasted from a chat its code fences.
_BLANK = re.compile(r"[\s\ufeff]+|```[A-Za-z]*")
_FIRST_WINDOW = 8192  # characters
_LONGEST_WORD = len("-Infinity")
_TRAILING_COMMA = re.compile(r",\s*([\]}])")


class Found(NamedTuple):
    value: object  # to be passed through `check` before use
    length: int  # in characters


class _RepeatedKey(NamedTuple):
    """Stands in for an object, so that the fault stays with the record that holds it."""

    key: str


def decoded(data: bytes) -> str:
    # Only free text such as a name can hold other than ASCII, and the rules ignore it.
    return TextIOWrapper(BytesIO(data), json.detect_encoding(data), errors="replace").read()


def values_in(text: str) -> Iterator[Found | RecordError]:
    """Each value in turn. A broken one is one error, and does not hide the next."""
    start, line, counted = _after_blank(text, 0), 1, 0
    while start < len(text):
        if found := _whole_value(text, start):
            yield found
            end = start + found.length
        else:
            line, counted = line + text.count("\n", counted, start), start
            end = end_of_broken(text, start)
            yield _explained(text[start:end].rstrip(), line, column(text, start))
        start = _after_blank(text, end)


def sole_value(text: str) -> object:
    values = []
    for found in values_in(text):
        if isinstance(found, RecordError):
            raise found
        values.append(found.value)
    if len(values) != 1:
        raise RecordError(f"expected one JSON value, not {len(values)}")
    check(values[0])
    return values[0]


def check(value: object, allowed: int = MAX_NESTING) -> None:
    """Refuse a value that gives a key twice or nests too deep."""
    if isinstance(value, _RepeatedKey):
        raise RecordError(f"the key {quoted(value.key)} is given twice")
    if isinstance(value, dict | list):
        if not allowed:
            raise RecordError(_TOO_DEEP)
        for child in value.values() if isinstance(value, dict) else value:
            check(child, allowed - 1)


def _after_blank(text: str, start: int) -> int:
    while found := _BLANK.match(text, start):
        start = found.end()
    return start


def _whole_value(text: str, start: int) -> Found | None:
    """The object or array that starts here, if it is sound.

    Read from a growing window, since each of json's errors counts all the lines before it.
    """
    size = _FIRST_WINDOW
    while text[start] in "[{":
        try:
            return Found(*_DECODER.raw_decode(text[start : start + size]))
        except json.JSONDecodeError as error:
            if start + size >= len(text) or not _ran_out(error, size - _LONGEST_WORD):
                break
        except (RecursionError, ValueError):
            break
        size *= 4
    return None


def _ran_out(error: json.JSONDecodeError, end: int) -> bool:
    return error.pos >= end or error.msg.startswith("Unterminated")


def _explained(source: str, line: int, margin: int) -> Found | RecordError:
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
    return Found(source, len(source))


def _syntax_fault(error: json.JSONDecodeError, first_line: int, margin: int) -> str:
    source, position, cause = error.doc, error.pos, error.msg.removesuffix(" at")
    # Python points at the comma or at the bracket, depending on its version.
    comma = source.rfind(",", 0, position + 1)
    if comma >= 0 and (found := _TRAILING_COMMA.match(source, comma)) and position < found.end():
        position, cause = comma, f"a trailing comma before {found[1]}"
    elif source.startswith(("//", "/*", "#"), position):
        cause = "JSON has no comments"
    breaks = source.count("\n", 0, position)
    place = column(source, position) + 1 + (0 if breaks else margin)
    return f"not JSON at line {first_line + breaks}, column {place}: {cause}"


def _as_object(pairs: list[tuple[str, object]]) -> dict[str, object] | _RepeatedKey:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            return _RepeatedKey(key)
        result[key] = value
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_as_object)
