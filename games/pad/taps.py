"""What each of the pad's buttons writes in the journal. A button names its action in `do`."""

from collections.abc import Mapping
from typing import Any

from .entries import PASS_MARKS, TILE_MARKS, GivenTurn, Laid, Mark, Passed
from .forms import FORMS, EntryForm, MoveForm, filled_in
from .store import NotWritten, OpenPad

MALFORMED = "Det tryk forstod vi ikke. Intet er ændret."


class BadForm(NotWritten):
    """A form to show again, with all that was typed in it."""

    def __init__(self, form: EntryForm) -> None:
        super().__init__(" ".join(dict.fromkeys(form.complaints.values())))
        self.form = form


def press(opened: OpenPad, tap: str, sent: Mapping[str, Any]) -> None:
    journal, players = opened.journal, len(opened.seats)
    match sent.get("do", "").split(":"):
        case ["undo"]:
            journal.undo(tap)
        case ["turn", seat] if seat in map(str, range(players)):
            journal.add(tap, GivenTurn(int(seat)))
        case ["mark", key, mark]:
            journal.fix(tap, key, _marked(opened, key, mark))
        case ["tile" | "draw" | "pass" as kind, *digits]:
            # After an undo that has had no answer yet, the page cannot say whose turn it is.
            seat = sent.get("seat") or str(opened.tally().current.turn or 0)
            move = MoveForm(players, {"kind": kind, "seat": seat, "tile": "".join(digits)})
            journal.add(tap, _valid(move).entry)
        case ["adjust" | "end" as name]:
            journal.add(tap, _valid(FORMS[name](players, sent)).entry)
        case _:
            raise NotWritten(MALFORMED)


def correct(opened: OpenPad, tap: str, key: str, sent: Mapping[str, Any]) -> None:
    name, _ = filled_in(opened.entry(key))
    if sent.get("do") == "remove":
        opened.journal.fix(tap, key, None)
    else:
        opened.journal.fix(tap, key, _valid(FORMS[name](len(opened.seats), sent)).entry)


def _valid(form: EntryForm) -> EntryForm:
    if not form.is_valid():
        raise BadForm(form)
    return form


def _marked(opened: OpenPad, key: str, mark: str) -> Laid | Passed:
    entry = opened.entry(key)
    if isinstance(entry, Laid) and mark in (Mark.NONE, *TILE_MARKS):
        return entry._replace(mark=Mark(mark))
    if isinstance(entry, Passed) and mark in (Mark.NONE, *PASS_MARKS):
        return entry._replace(mark=Mark(mark))
    raise NotWritten(MALFORMED)
