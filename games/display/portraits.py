"""Portraits are drawn 40 units wide: the animals that people choose among, and the computers."""

from functools import cache
from typing import NamedTuple


class Portrait(NamedTuple):
    label: str  # also what a person with no name is called on a shared device
    tint: str  # the background, except at a table, where the seat's colour is used
    drawing: str


def _eyes(y: float, apart: float = 5, radius: float = 1.5) -> str:
    pair = (f'<circle cx="{20 + side * apart}" cy="{y}" r="{radius}"/>' for side in (-1, 1))
    return f'<g fill="#2b211c">{"".join(pair)}</g>'


PORTRAITS = {
    "fox": Portrait(
        "Ræven",
        "#ffe2a8",
        '<path d="M8 8l8 5h8l8-5 1 14-13 12L7 22z" fill="#c9500f"/>'
        '<path d="M7 22q9-1 13 8 4-9 13-8L20 34z" fill="#fff"/>'
        f'{_eyes(20)}<circle cx="20" cy="31.5" r="2.2" fill="#2b211c"/>',
    ),
    "cat": Portrait(
        "Katten",
        "#ffc9d6",
        '<path d="M9 7l7 6h8l7-6 1 16q0 11-12 11T8 23z" fill="#454a55"/><g fill="#d8f59a">'
        '<ellipse cx="15" cy="21" rx="2.6" ry="2.2"/><ellipse cx="25" cy="21" rx="2.6" ry="2.2"/>'
        '</g><path d="M15 19.5v3m10-3v3" stroke="#111" stroke-width="1.4"/>'
        '<path d="M18 25h4l-2 2.5z" fill="#ffb3c1"/>'
        '<path d="M5 25l9 1m-8 4 8-2m21-3-9 1m8 4-8-2" stroke="#fff" stroke-width=".9"/>',
    ),
    "owl": Portrait(
        "Uglen",
        "#cfc6f5",
        '<path d="M9 8l6 4h10l6-4 1 15q0 12-12 12T8 23z" fill="#7b5532"/><g fill="#fff">'
        '<circle cx="14.8" cy="20" r="5"/><circle cx="25.2" cy="20" r="5"/></g>'
        f'{_eyes(20, 4.7, 2.2)}<path d="M17.5 24h5L20 29z" fill="#ffc233"/>',
    ),
    "bear": Portrait(
        "Bjørnen",
        "#bfe8c4",
        '<g fill="#6b4226"><circle cx="11" cy="12" r="4.5"/><circle cx="29" cy="12" r="4.5"/>'
        '<circle cx="20" cy="22" r="12"/></g>'
        f'<ellipse cx="20" cy="27" rx="5.5" ry="4.5" fill="#ecd0a8"/>{_eyes(19.5)}'
        '<ellipse cx="20" cy="25.5" rx="2.3" ry="1.6" fill="#1d1410"/>',
    ),
    "rabbit": Portrait(
        "Kaninen",
        "#a9d8f5",
        '<g fill="#fff" stroke="#777" stroke-width=".7"><ellipse cx="15" cy="12" rx="3.4" ry="8"/>'
        '<ellipse cx="25" cy="12" rx="3.4" ry="8"/><ellipse cx="20" cy="26" rx="11" ry="9.5"/></g>'
        '<path d="M15 8v7m10-7v7" stroke="#ffb3c1" stroke-width="2.6" stroke-linecap="round"/>'
        f'{_eyes(24, 4.5)}<path d="M18 27h4l-2 2.3z" fill="#e8708a"/>'
        '<path d="M16.5 31q2.5 1.5 3.5-1.7 1 3.2 3.5 1.7" fill="none" stroke="#8c3b2c"/>',
    ),
    "frog": Portrait(
        "Frøen",
        "#fff0a0",
        '<g fill="#3f8f2f"><circle cx="13" cy="14" r="5.5"/><circle cx="27" cy="14" r="5.5"/>'
        '<ellipse cx="20" cy="23.5" rx="14" ry="10"/></g><g fill="#fff">'
        f'<circle cx="13" cy="14" r="3.5"/><circle cx="27" cy="14" r="3.5"/></g>{_eyes(14, 7, 1.8)}'
        '<path d="M12 24q8 8 16 0" fill="none" stroke="#123d10" stroke-width="1.6" '
        'stroke-linecap="round"/>',
    ),
    "pig": Portrait(
        "Grisen",
        "#a8e6df",
        '<g stroke="#a8485e" stroke-width=".7"><path d="M8 8l10 3-8 8zm24 0-10 3 8 8z" '
        'fill="#ee8fa3"/><circle cx="20" cy="22" r="12" fill="#ffc0cb"/>'
        '<ellipse cx="20" cy="26" rx="5.5" ry="4" fill="#ee8fa3"/></g>'
        f"{_eyes(19)}{_eyes(26, 2, 1)}",
    ),
    "penguin": Portrait(
        "Pingvinen",
        "#ffcba4",
        '<circle cx="20" cy="21" r="13.5" fill="#1f2b3d"/>'
        '<path d="M20 19c-3-8-10-5-10 3q0 11 10 11t10-11c0-8-7-11-10-3z" fill="#fff"/>'
        f'{_eyes(21)}<path d="M16 24.5q4-2 8 0L20 29z" fill="#f28c18"/>',
    ),
}


def _line(path: str, colour: str = "#8c3b2c") -> str:
    pen = f'fill="none" stroke="{colour}" stroke-width="1.5" stroke-linecap="round"'
    return f'<path d="{path}" {pen}/>'


_EYES = _eyes(21, 4, 1.4)
_SMILE = _EYES + _line("M16.5 26q3.5 3 7 0")
_IDA = (
    '<g fill="#7a3b16"><circle cx="7.5" cy="25" r="4.5"/><circle cx="32.5" cy="25" r="4.5"/>'
    '<circle cx="20" cy="19" r="12"/></g><circle cx="20" cy="22" r="10" fill="#ffdfc2"/>'
    '<path d="M9 20q0-12 11-12t11 12q-7-1-11-7-4 6-11 7z" fill="#7a3b16"/>'
    '<g fill="#ffb3a3"><circle cx="13.5" cy="25" r="1.8"/><circle cx="26.5" cy="25" r="1.8"/></g>'
)
_IDAS_EXPRESSIONS = {
    "ida": _SMILE,
    "ida-glad": _line("M14 21.5q2-3 4 0m4 0q2-3 4 0", "#2b211c")
    + '<path d="M16 25h8q0 5-4 5t-4-5z" fill="#8c3b2c"/>',
    "ida-surprised": _eyes(21, 4, 1.9)
    + '<ellipse cx="20" cy="27.5" rx="2" ry="2.5" fill="#8c3b2c"/>',
    "ida-glum": _eyes(21.5, 4, 1.4) + _line("M17 28q3-2.5 6 0"),
}
# A computer's key is its name in lower case.
_OTHERS = {
    **{key: Portrait("", "#ff8fab", _IDA + face) for key, face in _IDAS_EXPRESSIONS.items()},
    "otto": Portrait(
        "",
        "#7cc4ff",
        '<circle cx="20" cy="22" r="11.5" fill="#f7cfac"/>'
        f'<path d="M8 16q1-10 12-10t12 9l3 2H7z" fill="#27415f"/>{_SMILE}'
        '<path d="M20 24q-5-2-8 3.5 5 1.5 8-1.5 3 3 8 1.5-3-5.5-8-3.5z" fill="#fff" '
        'stroke="#9a9a9a" stroke-width=".6"/>',
    ),
    "karla": Portrait(
        "",
        "#c9a7ff",
        '<g fill="#f2f2f2" stroke="#777" stroke-width=".7"><circle cx="20" cy="8" r="4.5"/>'
        '<circle cx="20" cy="20" r="12"/></g>'
        f'<ellipse cx="20" cy="23.5" rx="9.5" ry="10" fill="#e9b98f"/>{_SMILE}'
        '<g fill="none" stroke="#5a2a72" stroke-width="1.3"><circle cx="15.7" cy="21" r="3.6"/>'
        '<circle cx="24.3" cy="21" r="3.6"/></g>',
    ),
    "viggo": Portrait(
        "",
        "#7fe3d4",
        '<circle cx="20" cy="22" r="11" fill="#c98f62"/>'
        f'<path d="M9 19 8 11l5 1 2-6 5 4 5-4 2 6 5-1-1 8q-11-7-22 0z" fill="#241a16"/>{_SMILE}',
    ),
    "alma": Portrait(
        "",
        "#d4e66b",
        '<path d="M7 31V19q0-12 13-12t13 12v12z" fill="#e0a526"/>'
        '<circle cx="20" cy="22" r="10" fill="#f7cfac"/>'
        f'<path d="M9 19q1-11 11-11t11 11l-4-3H13z" fill="#e0a526"/>{_SMILE}',
    ),
    # The machine stands in for a person who has left a game, and nobody is that person afterwards.
    "machine": Portrait(
        "",
        "#dfe6ee",
        '<path d="M20 7v6" stroke="#27415f" stroke-width="2"/>'
        '<circle cx="20" cy="7" r="2.2" fill="#c9500f"/><rect x="9" y="13" width="22" height="18" '
        f'rx="4" fill="#dfe6ee" stroke="#27415f" stroke-width="1.5"/>{_SMILE}',
    ),
    "nobody": Portrait(
        "",
        "#dfe6ee",
        '<g fill="#123d3099"><circle cx="20" cy="16" r="6"/>'
        '<path d="M9 32q1-9 11-9t11 9q-11 8-22 0z"/></g>',
    ),
}
_ALL = PORTRAITS | _OTHERS


def _disc(fill: str) -> str:
    return f'<circle cx="20" cy="20" r="19" fill="{fill}" stroke="#123d30" stroke-width="1.5"/>'


@cache
def picture(portrait: str) -> str:
    """Draw a portrait for use on any page. An empty name gives the one for someone who has left."""
    _, tint, drawing = _ALL[portrait or "nobody"]
    disc = _disc(tint)
    return f'<svg class="likeness" viewBox="0 0 40 40" aria-hidden="true">{disc}{drawing}</svg>'


@cache
def symbols(only_animal: str = "") -> str:
    """Return the <symbol> elements that a table refers to. Their disc has the seat's colour."""
    disc = _disc("currentColor")
    return "".join(
        f'<symbol id="face-{key}" viewBox="0 0 40 40">{disc}{each.drawing}</symbol>'
        for key, each in _ALL.items()
        if key in _OTHERS or only_animal in ("", key)
    )
