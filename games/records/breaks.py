"""Where broken JSON ends, so that it is one error and hides no record after it."""

import re

_LINE = re.compile(r"[^\s\ufeff].*")  # less its indentation
# A string ends with its line at the latest, so a lost quote spoils that line alone.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[{]+|[\]}]+')
_FORMAT_KEY = re.compile(r'"format"\s*:')


def column(text: str, position: int) -> int:
    """Counted from 0."""
    return position - text.rfind("\n", 0, position) - 1


def end_of_broken(text: str, start: int) -> int:
    """The start of the first line that cannot belong to the value at `start`."""
    margin, is_array = column(text, start), text[start] == "["
    depth, awaits_value = 0, False
    objects: dict[int, int] = {}  # by depth, where those open objects start that begin a line
    for line in _LINE.finditer(text, start):
        if line.start() > start:
            is_outdented = column(text, line.start()) <= margin
            if _begins_anew(line[0][0], is_outdented, depth > 0, awaits_value):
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


def _begins_anew(first: str, is_outdented: bool, is_open: bool, awaits_value: bool) -> bool:
    if first in "[{":
        return not is_open or (is_outdented and not awaits_value)
    return first == "`" or (is_outdented and not is_open and first not in '"]},')
