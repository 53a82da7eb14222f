"""People choose their portrait among these animals, drawn 40 units wide like the computers'."""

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


_NOBODY = Portrait(
    "",
    "#dfe6ee",
    '<g fill="#123d3099"><circle cx="20" cy="16" r="6"/>'
    '<path d="M9 32q1-9 11-9t11 9q-11 8-22 0z"/></g>',
)


@cache
def picture(portrait: str) -> str:
    """Draw a portrait for use on any page. An empty name gives the one for someone who has left."""
    _, tint, drawing = PORTRAITS[portrait] if portrait else _NOBODY
    disc = f'<circle cx="20" cy="20" r="19" fill="{tint}" stroke="#123d30" stroke-width="1.5"/>'
    return f'<svg class="likeness" viewBox="0 0 40 40" aria-hidden="true">{disc}{drawing}</svg>'


def symbols(only: str = "") -> str:
    """Return the <symbol> elements that a table refers to, for templates/play/faces.html."""
    return "".join(
        f'<symbol id="face-{key}" viewBox="0 0 40 40"><use href="#disc"/>{each.drawing}</symbol>'
        for key, each in PORTRAITS.items()
        if only in ("", key)
    )
