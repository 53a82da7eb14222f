"""The JSON values in a text, however an editor saved it, and plain words for what is not JSON."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from .errors import quoted
from .records import RecordError

MAX_NESTING = 32

_TOO_DEEP = f"the JSON nests more than {MAX_NESTING} levels deep"
# Joined files keep their byte-order marks, and text pasted from a chat its code fences.
_BLANK = re.compile(r"(?:[\s\ufeff]|```[A-Za-z]*)*")
_LINE = re.compile(r"^.*\S", re.MULTILINE)
_RECORD_START = re.compile(r'[ \t\ufeff]*\{(?:.*|\s*)"format"')
_TRAILING_COMMA = re.compile(r",\s*([\]}])")


class Found(NamedTuple):
    value: object  # to be passed through `check` before use
    length: int  # in characters


class _RepeatedKey(NamedTuple):
    """Stands in for an object, so that the fault stays with the record that holds it."""

    key: str


def decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Only free text such as a name can hold other than ASCII, and the rules ignore it.
        text = data.decode("utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def values_in(text: str) -> Iterator[Found | RecordError]:
    """Each value in turn. A broken one is one error, and does not hide the next."""
    start, line, counted = _after_blank(text, 0), 1, 0
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        end = _likely_end(text, start)
        try:
            value, end = _decode(text, start, end, line)
            yield Found(value, end - start)
        except RecordError as error:
            yield error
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
    found = _BLANK.match(text, start)
    return found.end() if found else start


def _likely_end(text: str, start: int) -> int:
    """Where a value ends by the look of its lines, all that a broken one leaves to go by."""
    first_break = text.find("\n", start)
    if first_break < 0:
        return len(text)
    end = start + len(text[start:first_break].rstrip())
    indented = False
    for line in _LINE.finditer(text, first_break):
        lead = line[0][0]
        if text[start] != "[" and _RECORD_START.match(text, line.start()):
            break
        awaited = text[end - 1] in "[{,:" and not (indented and lead == "{")
        if not (awaited or lead in ' \t]},"'):
            break
        indented = indented or lead in " \t"
        end = line.end()
    return end


def _decode(text: str, start: int, likely_end: int, line: int) -> tuple[object, int]:
    source = text[start:likely_end]
    try:
        value, length = _raw_decode(source, 0, line)
    except json.JSONDecodeError as error:
        if error.pos < len(source) and not error.msg.startswith("Unterminated"):
            margin = start - text.rfind("\n", 0, start) - 1
            raise RecordError(_syntax_fault(error, line, margin)) from None
        try:
            return _raw_decode(text, start, line)  # oddly laid out, but perhaps whole
        except json.JSONDecodeError:
            raise RecordError(f"not JSON: what begins on line {line} is cut short") from None
    # What merely begins with a number or a word is one error, and not one for each piece.
    whole = isinstance(value, dict | list | _RepeatedKey)
    return (value, start + length) if whole else (source, likely_end)


def _raw_decode(text: str, start: int, line: int) -> tuple[object, int]:
    try:
        return json.JSONDecoder(object_pairs_hook=_as_object).raw_decode(text, start)
    except json.JSONDecodeError:
        raise
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except ValueError:
        raise RecordError(f"what begins on line {line} holds an overlong number") from None


def _syntax_fault(error: json.JSONDecodeError, first_line: int, margin: int) -> str:
    source, position, cause = error.doc, error.pos, error.msg.removesuffix(" at")
    # Python points at the comma or at the bracket, depending on its version.
    comma = source.rfind(",", 0, position + 1)
    if comma >= 0 and (found := _TRAILING_COMMA.match(source, comma)) and position < found.end():
        position, cause = comma, f"a trailing comma before {found[1]}"
    elif source.startswith(("//", "/*", "#"), position):
        cause = "JSON has no comments"
    breaks = source.count("\n", 0, position)
    column = position - source.rfind("\n", 0, position) + (0 if breaks else margin)
    return f"not JSON at line {first_line + breaks}, column {column}: {cause}"


def _as_object(pairs: list[tuple[str, object]]) -> dict[str, object] | _RepeatedKey:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            return _RepeatedKey(key)
        result[key] = value
    return result
