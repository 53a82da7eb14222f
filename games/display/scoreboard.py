"""The players' cards and the log, as HTML. Template loops would cost a tap too much time."""

from collections.abc import Mapping, Sequence
from html import escape

from games.engine import DRAW, PASS, Placement, SeatView
from games.words import narration
from games.words.notes import PHRASES, Remark, remark_text
from games.words.terms import number, signed, tile_count, tile_name
from games.words.viewer import Viewer

from . import svg
from .board import latest_placements


def _cued(cues: Mapping[int, int], index: int, css: str) -> str:
    if index in cues:
        return f'class="{css} cued" style="--cue:{cues[index]}ms"'
    return f'class="{css}"'


def seats(
    view: SeatView, viewer: Viewer, cues: Mapping[int, int], remarks: Sequence[Remark]
) -> str:
    latest = latest_placements(view)
    totals = view.totals
    cards = []
    for seat in range(view.players):
        in_turn = ' aria-current="true"' * (view.end is None and view.turn == seat)
        cards.append(
            f'<li class="seat"{in_turn}><b>{escape(viewer.name(seat))}</b> '
            f'<strong>{number(totals[seat])}<span class="unseen"> point i alt,</span></strong> '
            f'<span>{signed(view.scores[seat])}<span class="in-round"> i runden</span></span> '
            f"<span>{tile_count(view.hand_sizes[seat])}</span>"
            f"{_latest_tile(view, latest.get(seat), cues)}{_draws(view, seat, cues)}"
            f"{_pass_mark(view, seat, cues)}{_phrase(view, seat, remarks)}</li>"
        )
    return "".join(cards)


def _phrase(view: SeatView, seat: int, remarks: Sequence[Remark]) -> str:
    """What a seat has said lately: until the turn has been round the table."""
    said = next((r for r in reversed(remarks) if r.seat == seat and r.kind in PHRASES), None)
    if not said or sum(e.move is not DRAW for e in view.events[said.after :]) >= view.players:
        return ""
    return f'<q class="said">{PHRASES[said.kind]}</q>'


def _latest_tile(view: SeatView, index: int | None, cues: Mapping[int, int]) -> str:
    if index is None or not isinstance(move := view.events[index].move, Placement):
        return ""
    picture = svg.loose_tile(move.tile, label=f"Lagde sidst {tile_name(move.tile)}")
    return f"<i {_cued(cues, index, 'last')}>{picture}</i>"


def _pass_mark(view: SeatView, seat: int, cues: Mapping[int, int]) -> str:
    """On an opponent whose latest turn ended in a pass."""
    for index in reversed(range(len(view.events))):
        if view.events[index].seat == seat:
            passed = seat != view.seat and view.events[index].move is PASS
            return f"<i {_cued(cues, index, 'passed')}>Pas</i>" * passed
    return ""


def _draws(view: SeatView, seat: int, cues: Mapping[int, int]) -> str:
    """A face-down tile that flies to the card for each new draw."""
    return "".join(
        f"<i {_cued(cues, index, 'drawn')}></i>"
        for index in cues
        if view.events[index].seat == seat != view.seat and view.events[index].move is DRAW
    )


def log_items(
    view: SeatView,
    viewer: Viewer,
    cues: Mapping[int, int],
    remarks: Sequence[Remark],
    missed_from: int | None,
) -> str:
    """Moves and remarks in the order they came. The first that the viewer missed says so."""
    items = []
    for text, seat, index in narration.log(view.events, viewer):
        if missed_from is not None and index >= missed_from > 0:
            text, missed_from = f"Siden sidst: {text}", None
        css = _cued(cues, index, "own" if seat == viewer.seat else "other")
        items.append((index + 1, f"<li {css}>{escape(text)}</li>"))
    items += [
        (remark.after, f'<li class="remark">{escape(remark_text(remark, viewer))}</li>')
        for remark in remarks
    ]
    return "".join(item for _, item in sorted(items, key=lambda each: each[0]))
