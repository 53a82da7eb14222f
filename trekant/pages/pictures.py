"""Each content page has a picture, made of the game's own tiles, faces and icons."""

import re

from django.utils.safestring import SafeString

from games.display import icons, portraits, svg
from games.display.icons import BLUE, GOLD, IVORY, OUTLINE, RED
from games.study.exercises import placement, staged

from .diagrams import DIAGRAMS

_FRAME = svg.Box(0, 0, 320, 150)


def _scene(*parts: str) -> SafeString:
    return SafeString(svg.drawing(_FRAME, parts, css="scene"))


def _at(x: int, y: int, drawing: str, scale: float = 1, turn: int = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{drawing}</g>'


def _inset(x: int, y: int, size: int, picture: str) -> str:
    """Place an icon or a portrait. It loses its class, which would set another size."""
    return re.sub(
        r'class="\w+"', f'x="{x}" y="{y}" width="{size}" height="{size}"', picture, count=1
    )


def _outlined(shapes: str) -> str:
    return f'<g stroke="{OUTLINE}" stroke-width="3" stroke-linejoin="round">{shapes}</g>'


def _tiles(moves: str) -> str:
    return "".join(svg.tile(*placement(move)) for move in moves.split())


def _with_slot(name: str) -> str:
    """Draw a diagram's table, with the slot of its move lit."""
    view, move = staged(DIAGRAMS[name].table), placement(DIAGRAMS[name].move)
    return "".join(svg.tiles(view.table)) + svg.slot(view, move)


def _game_box(colour: str, tile: str) -> str:
    lid = (
        f'<rect x="-46" y="-50" width="92" height="112" rx="8" fill="{IVORY}"/>'
        f'<rect x="-48" y="-58" width="96" height="110" rx="8" fill="{colour}"/>'
    )
    return _outlined(lid) + _at(0, -40, _tiles(f"{tile}@0,0"), 0.8)


def _domino() -> str:
    pips = [(-12, -42), (0, -30), (12, -18), (-12, 18), (12, 18), (0, 30), (-12, 42), (12, 42)]
    face = f'<rect x="-30" y="-60" width="60" height="120" rx="8" fill="{IVORY}"/>'
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="5" fill="{OUTLINE}"/>' for x, y in pips)
    return _outlined(f'{face}<path d="M-22 0h44"/>') + dots


_FINGER = _outlined(
    '<path d="M-8 8a8 8 0 0 1 16 0v22q7-5 12 2 8-4 12 4 10-2 10 9v14q0 12-6 19H0q-6-4-22-28'
    '-3-10 7-8l7 8z" fill="#ffdfc2"/>'
    f'<rect x="-3" y="76" width="42" height="14" rx="3" fill="{RED}"/>'
)
_QUESTION = _outlined(
    f'<path d="M-24-36h48q14 0 14 14v38q0 14-14 14h-34l-30 16 8-18q-6-4-6-12v-38q0-14 14-14z" '
    f'fill="{GOLD}"/><path d="M-11-13c0-15 23-15 23-1 0 9-12 8-12 19m0 13v.1" fill="none" '
    'stroke-width="8" stroke-linecap="round"/>'
)
_PADLOCK = _outlined(
    '<path d="M-27 0v-20a27 27 0 0 1 54 0V0H15v-20a15 15 0 0 0-30 0V0z" fill="#dfe4e8"/>'
    f'<rect x="-40" y="-2" width="80" height="64" rx="10" fill="{GOLD}"/>'
    f'<path d="M0 16l15 27h-30z" fill="{OUTLINE}"/>'
)
_TRAIL = (
    f'<path d="M0 0q24-20 50-4" fill="none" stroke="{GOLD}" stroke-width="6" '
    f'stroke-linecap="round" stroke-dasharray="0 12"/><path d="M66 6 46 3l11-15z" fill="{GOLD}"/>'
)

PICTURES = {
    "learn": _scene(
        _at(52, 56, _tiles("123@0,0"), 0.85, -14),
        _at(268, 56, _tiles("345@0,0"), 0.85, 14),
        _inset(108, 0, 104, portraits.picture("ida-glad")),
        _inset(116, 66, 88, icons.picture("book")),
    ),
    "rules": _scene(_at(58, 30, _tiles(f"{DIAGRAMS['row'].table} {DIAGRAMS['row'].move}"), 1.02)),
    "variants": _scene(
        _at(66, 80, _game_box(BLUE, "123"), 0.92, -12),
        _at(254, 80, _game_box(RED, "045"), 0.92, 12),
        _at(160, 72, _game_box(GOLD, "555"), 1.08),
    ),
    "guide": _scene(_at(112, 8, _with_slot("edge"), 1.35), _at(204, 62, _FINGER, 1, -32)),
    "strategy": _scene(
        _inset(22, 54, 92, portraits.picture("otto")),
        _inset(76, 2, 62, icons.picture("bulb")),
        _at(184, 4, _with_slot("fifth"), 0.81),
    ),
    "questions": _scene(
        _inset(14, 38, 106, portraits.picture("ida-surprised")),
        _at(166, 46, _QUESTION),
        _at(262, 46, _tiles("234@0,0"), 1, 10),
    ),
    "history": _scene(
        _at(52, 76, _domino(), 1, -12),
        _at(102, 66, _TRAIL),
        _at(236, 20, _tiles("235@0,0"), 1.25, 6),
    ),
    "privacy": _scene(
        _at(68, 46, _tiles("014@0,0"), 0.95, -14),
        _at(252, 46, _tiles("235@0,0"), 0.95, 14),
        _at(160, 66, _PADLOCK, 1.15),
    ),
}
