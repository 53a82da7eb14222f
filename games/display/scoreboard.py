"""The players' cards and the log are built as HTML here, since template loops are too slow."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from games.engine import DRAW, PASS, SeatView
from games.words import narration
from games.words.ida import Remark
from games.words.names import COMPUTERS, FORMER, Viewer
from games.words.tablemates import PHRASES, LogNote, note_text
from games.words.terms import number, signed

_TILE_NAME = r"\d-(?:\d-\d|\w+)"  # and the likes of "2-tal"


def face(name: str, portrait: str | None, is_computer: bool) -> str:
    """Return the key of a player's portrait."""
    if is_computer:
        return name.lower() if name in COMPUTERS else "machine"
    return portrait or "nobody"


def portrait(key: str, attributes: str = "") -> str:
    """Draw a portrait at a table, whose page has the portraits' symbols."""
    return f'<svg class="portrait" aria-hidden="true"{attributes}><use href="#face-{key}"/></svg>'


def seats(
    view: SeatView,
    viewer: Viewer,
    faces: Sequence[str],
    remarks: Sequence[LogNote],
    idas: Remark | None = None,
) -> str:
    """Draw the players' cards. From `data-size`, scoreboard.css adds the rack and the plural."""
    cards = []
    for seat, (total, size) in enumerate(zip(view.totals, view.hand_sizes, strict=True)):
        in_turn = ' aria-current="true"' if view.end is None and view.turn == seat else ""
        cards.append(
            f'<li class="seat s{seat}" data-size="{size}" style="--size:{size}"{in_turn}>'
            f'{portrait(faces[seat])}<b translate="no">{escape(viewer.name(seat))}</b> '
            f'<strong>{number(total)}</strong><span class="unseen"> point i alt,</span> '
            f'<small><span class="gain">{signed(view.scores[seat])}</span> i runden</small> '
            f'<span class="rack"><i></i><span class="size">{size}</span>'
            f'<span class="unit"> brik<span>ker</span></span></span>'
            f"{_said_by_ida(idas) if idas and faces[seat] == 'ida' else ''}"
            f"{_phrase(view, viewer, seat, remarks) or _pass_mark(view, seat)}</li>"
        )
    return "".join(cards)


def _said_by_ida(remark: Remark) -> str:
    """Draw her bubble and her expression, which wait for their move in a playback."""
    move = "" if remark.move is None else f' data-move="{remark.move}"'
    bubble = f'<q class="said" data-who="{COMPUTERS[0]}"{move}>{escape(remark.text)}</q>'
    return portrait(remark.expression, move) + bubble


def _phrase(view: SeatView, viewer: Viewer, seat: int, remarks: Sequence[LogNote]) -> str:
    """Show a seat's latest phrase, until the turn has been round the table."""
    said = next((r for r in reversed(remarks) if r.seat == seat and r.kind in PHRASES), None)
    if not said or sum(e.move is not DRAW for e in view.events[said.after :]) >= view.players:
        return ""
    return f'<q class="said" data-who="{escape(viewer.name(seat))}">{PHRASES[said.kind]}</q>'


def _pass_mark(view: SeatView, seat: int) -> str:
    """Mark an opponent whose latest turn ended in a pass."""
    for index in reversed(range(len(view.events))):
        if view.events[index].seat == seat:
            passed = seat != view.seat and view.events[index].move is PASS
            return f'<q class="said passed" data-move="{index}">Pas</q>' if passed else ""
    return ""


def log_items(
    view: SeatView,
    viewer: Viewer,
    remarks: Sequence[LogNote],
    first_new: int | None,
    *,
    was_away: bool,
) -> str:
    """List the moves and remarks in order, and mark the first that the viewer was away for."""
    items, new_from = [], len(view.events) if first_new is None else first_new
    lines = [*narration.log(view.events, viewer), *narration.closing(view, viewer)]
    for text, seat, index in lines:
        if was_away and index >= new_from > 0:
            text, was_away = f"Siden sidst: {text}", False
        move = f' data-move="{index}"' if index >= new_from else ""
        css = "own" if seat == viewer.seat else "other"
        items.append((index + 1, f'<li class="{css}"{move}>{_mark_names(text, viewer.names)}</li>'))
    for remark in remarks:
        text = _mark_names(note_text(remark, viewer), viewer.names)
        items.append((remark.after, f'<li class="remark">{text}</li>'))
    if warning := narration.last_tile_warning(view, viewer):
        last = len(view.events)
        warning = _mark_names(warning, viewer.names)
        items.append((last, f'<li class="remark" data-move="{last - 1}">{warning}</li>'))
    return "".join(item for _, item in sorted(items, key=lambda each: each[0]))


def protect_names(text: str, names: Sequence[str] = ()) -> str:
    """Return the text as HTML, in which no name is translated and no tile's name is broken."""

    def mark(found: re.Match[str]) -> str:
        if found["name"]:
            return f'<bdi translate="no">{found[0]}</bdi>'
        return f'<span class="whole">{found[0]}</span>'

    return re.sub(rf"(?P<name>{_names_pattern(tuple(names))})|{_TILE_NAME}", mark, escape(text))


@lru_cache(maxsize=16384)
def _mark_names(text: str, names: tuple[str, ...]) -> str:
    return re.sub(_names_pattern(names), r'<bdi translate="no">\g<0></bdi>', escape(text))


@lru_cache(maxsize=512)
def _names_pattern(names: tuple[str, ...]) -> str:
    own = sorted(set(names) - {"", FORMER, *COMPUTERS}, key=len, reverse=True)
    either = "|".join(re.escape(escape(name)) for name in own) or "(?!)"
    return rf"(?<![\w&#])(?:{either})(?!\w)"
