"""The players' cards and the log, as HTML. Template loops would cost a tap too much time."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from games.engine import DRAW, PASS, SeatView
from games.words import narration
from games.words.names import COMPUTERS, FORMER, Viewer
from games.words.tablemates import PHRASES, LogNote, note_text
from games.words.terms import number, signed

_TILE_NAME = r"\d-(?:\d-\d|\w+)"  # and the likes of "2-tal"


def face(name: str, portrait: str | None, is_computer: bool) -> str:
    """The id of a drawing in templates/play/faces.html."""
    if is_computer:
        return f"face-{name.lower() if name in COMPUTERS else 'machine'}"
    return f"face-{portrait or 'nobody'}"


def marked(text: str, names: Sequence[str] = ()) -> str:
    """As HTML in which no translator touches a person's name, and no line breaks in a tile's."""

    def mark(found: re.Match[str]) -> str:
        if found["name"]:
            return f'<bdi translate="no">{found[0]}</bdi>'
        return f'<span class="whole">{found[0]}</span>'

    return re.sub(rf"(?P<name>{_any_of(tuple(names))})|{_TILE_NAME}", mark, escape(text))


@lru_cache(maxsize=512)
def _any_of(names: tuple[str, ...]) -> str:
    own = sorted(set(names) - {"", FORMER, *COMPUTERS}, key=len, reverse=True)
    either = "|".join(re.escape(escape(name)) for name in own) or "(?!)"
    return rf"(?<![\w&#])(?:{either})(?!\w)"


def portrait(face_id: str) -> str:
    return f'<svg class="portrait" aria-hidden="true"><use href="#{face_id}"/></svg>'


def seats(view: SeatView, viewer: Viewer, faces: Sequence[str], remarks: Sequence[LogNote]) -> str:
    """The rack is drawn, and the count's word chosen, by static/display/scoreboard.css from `data-size`."""
    cards = []
    for seat, (total, size) in enumerate(zip(view.totals, view.hand_sizes, strict=True)):
        in_turn = ' aria-current="true"' * (view.end is None and view.turn == seat)
        cards.append(
            f'<li class="seat s{seat}" data-size="{size}" style="--size:{size}"{in_turn}>'
            f'{portrait(faces[seat])}<b translate="no">{escape(viewer.name(seat))}</b> '
            f'<strong>{number(total)}</strong><span class="unseen"> point i alt,</span> '
            f'<small><span class="gain">{signed(view.scores[seat])}</span> i runden</small> '
            f'<span class="rack"><i></i><span class="size">{size}</span>'
            f'<span class="unit"> brik<span>ker</span></span></span>'
            f"{_phrase(view, seat, remarks) or _pass_mark(view, seat)}</li>"
        )
    return "".join(cards)


def _phrase(view: SeatView, seat: int, remarks: Sequence[LogNote]) -> str:
    """What a seat has said lately: until the turn has been round the table."""
    said = next((r for r in reversed(remarks) if r.seat == seat and r.kind in PHRASES), None)
    if not said or sum(e.move is not DRAW for e in view.events[said.after :]) >= view.players:
        return ""
    return f'<q class="said">{PHRASES[said.kind]}</q>'


def _pass_mark(view: SeatView, seat: int) -> str:
    """On an opponent whose latest turn ended in a pass."""
    for index in reversed(range(len(view.events))):
        if view.events[index].seat == seat:
            passed = seat != view.seat and view.events[index].move is PASS
            return f'<q class="said passed" data-move="{index}">Pas</q>' * passed
    return ""


@lru_cache(maxsize=16384)
def _line(text: str, names: tuple[str, ...]) -> str:
    return re.sub(_any_of(names), r'<bdi translate="no">\g<0></bdi>', escape(text))


def log_items(
    view: SeatView,
    viewer: Viewer,
    remarks: Sequence[LogNote],
    first_new: int | None,
    *,
    was_away: bool,
) -> str:
    """Moves and remarks in the order they came. The first that the viewer missed says so."""
    items, new_from = [], len(view.events) if first_new is None else first_new
    for text, seat, index in (
        *narration.log(view.events, viewer),
        *narration.closing(view, viewer),
    ):
        if was_away and index >= new_from > 0:
            text, was_away = f"Siden sidst: {text}", False
        move = f' data-move="{index}"' * (index >= new_from)
        css = "own" if seat == viewer.seat else "other"
        items.append((index + 1, f'<li class="{css}"{move}>{_line(text, viewer.names)}</li>'))
    items += [
        (
            remark.after,
            f'<li class="remark">{_line(note_text(remark, viewer), viewer.names)}</li>',
        )
        for remark in remarks
    ]
    if warning := narration.last_tile_warning(view, viewer):
        last = len(view.events)
        warning = _line(warning, viewer.names)
        items.append((last, f'<li class="remark" data-move="{last - 1}">{warning}</li>'))
    return "".join(item for _, item in sorted(items, key=lambda each: each[0]))
