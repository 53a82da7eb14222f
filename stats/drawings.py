"""Each badge has its own picture, 40 units wide and in the portraits' style."""

from functools import cache
from math import cos, radians, sin

from django.utils.safestring import SafeString

from games.display.icons import BLUE, GOLD, GREEN, ICONS, IVORY, OUTLINE, RED, framed

_SKY, _PINK, _MINT, _SAND = "#a9d8f5", "#ffc9d6", "#bfe8c4", "#ffe2a8"
_LILAC, _NIGHT, _SLATE, _ORANGE = "#cfc6f5", "#27415f", "#454a55", "#f2701d"
_RAINBOW = (GREEN, BLUE, "#a56bd1", RED, _ORANGE, GOLD)


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _patch(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="none"/>'


def _line(path: str, colour: str = OUTLINE, width: float = 1) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def _dots(fill: str, radius: float, *centres: tuple[float, float]) -> str:
    circles = "".join(f'<circle cx="{x}" cy="{y}" r="{radius}"/>' for x, y in centres)
    return f'<g fill="{fill}" stroke="none">{circles}</g>'


def _face(x: float, y: float) -> str:
    return _dots(OUTLINE, 0.9, (x - 2.4, y), (x + 2.4, y)) + _line(f"M{x - 2} {y + 2.4}q2 2 4 0")


def _sparkle(x: float, y: float, fill: str = "#fff") -> str:
    return _patch(f"M{x} {y - 2.4}q0 2.4 2.4 2.4-2.4 0-2.4 2.4 0-2.4-2.4-2.4 2.4 0 2.4-2.4", fill)


def _hexagon(x: float, y: float, side: float, *fills: str) -> str:
    """Draw six tiles around a point, clockwise from the right, in these colours by turns."""
    angles = [radians(60 * step) for step in range(7)]
    corners = [f"{x + side * cos(each):.1f} {y + side * sin(each):.1f}" for each in angles]
    return "".join(
        _shape(f"M{x} {y}L{corners[step]} {corners[step + 1]}z", fills[step % len(fills)])
        for step in range(6)
    )


def _dannebrog(x: float, y: float, pole: float) -> str:
    cloth = _shape(f"M{x} {y}h8v5.5h-8z", RED) + _patch(
        f"M{x + 2.4} {y + 0.5}h1.2v1.7h3.9v1.1h-3.9v1.7h-1.2v-1.7h-1.9v-1.1h1.9z", "#fff"
    )
    return cloth + _line(f"M{x} {y}v{pole}")


_WATER = _patch("M4.6 25h30.8a16.2 16.2 0 0 1-30.8 0", BLUE) + _line(
    "M13 31q1.7-1.6 3.5 0t3.5 0 3.5 0 3.5 0", "#fff"
)

# Each badge has a background and a motif.
_DRAWINGS = {
    "first": (
        _MINT,
        _shape("M18 9q2-3.4 4 0l9.5 16.5q2 3.5-2 3.5h-19q-4 0-2-3.5z", IVORY)
        + _face(20, 20.5)
        + _dots("#ffb3a3", 1.5, (15, 23.5), (25, 23.5))
        + _sparkle(10, 14)
        + _sparkle(30, 14),
    ),
    "bridge": (
        _SKY,
        _WATER
        + _shape("M6 27v-7q14-11 28 0v7h-6.5a7.5 7.5 0 0 0-15 0z", "#dd955a")
        + _line("M7 19v-4.5q13-9.5 26 0V19M13 16v-4.7m7 3.2V9.8m7 6.2v-4.7")
        + _line("M9 23h2m18 0h2m-17-3.5 1 1m11-1-1 1m-5-4v1.3", "#8a4a17"),
    ),
    "hexagon": (
        _LILAC,
        _hexagon(20, 20, 13, *_RAINBOW) + '<circle cx="20" cy="20" r="2.6" fill="#fff"/>',
    ),
    "double": (
        _PINK,
        _hexagon(15, 16.5, 8.5, BLUE, _SKY)
        + _hexagon(25, 23.5, 8.5, *_RAINBOW)
        + _sparkle(27.5, 11)
        + _sparkle(12.5, 29),
    ),
    "rocket": (
        _NIGHT,
        _sparkle(11, 14, GOLD)
        + _sparkle(28, 28)
        + '<g transform="rotate(40 20 20)">'
        + _shape("M17 26q0 6 3 9 3-3 3-9z", GOLD)
        + _shape("M15.5 19 11 25v4l6-3h6l6 3v-4l-4.5-6z", RED)
        + _shape("M20 5q8 8 4 21h-8Q12 13 20 5", IVORY)
        + _shape("M20 5q2.8 2.8 4 6h-8q1.2-3.2 4-6", RED)
        + f'<circle cx="20" cy="16.5" r="2.6" fill="{_SKY}"/></g>',
    ),
    "let": (
        _SKY,
        _shape("M13 27Q9 11 30 8q1 7-2 11l-4 1 2 2q-4 6-13 5", "#fff")
        + _patch("M14 26 29.4 8.7q.7 6.3-1.8 9.9l-4.7 1.1 2.3 2.4Q22 26.5 14 26", _PINK)
        + _line("M10 31q6-10 15-17m-8.2 8v-5m3.5 1.3.3-4.5m-3 7.7 4 1"),
    ),
    "mellem": (
        _SAND,
        f'<circle cx="11.5" cy="15" r="3" fill="{GOLD}"/>'
        + _shape("M5.5 27q6-1 9-5.5t5.5-4 5.5 4 9 5.5a16.1 16.1 0 0 1-29 0", GREEN)
        + _line("M17 35q8-4 3-7t0-8", IVORY, 1.6)
        + _dannebrog(20, 7.5, 10),
    ),
    "svaer": (
        _PINK,
        _shape("M15 18q-5-10 5-10t5 10h-3q4-7-2-7t-2 7z", _SLATE)
        + _shape("M15 32a9.5 9.5 0 1 1 10 0z", _SLATE)
        + _patch("M20 19.5l4.6 8h-9.2z", GOLD)
        + _line("M13 22q.7-2.7 3-4", "#fff"),
    ),
    "ekspert": (
        _LILAC,
        '<circle cx="20" cy="24.5" r="8.5" fill="#ffdfc2"/>'
        + _shape("M12.5 14v6q7.5-3 15 0v-6z", _SLATE)
        + _shape("M20 7l13 5.5-13 5-13-5z", _NIGHT)
        + _line("M20 12.3l10.5 2V20", GOLD, 1.1)
        + _shape("M30.5 19l1.5 4h-3z", GOLD)
        + '<g fill="#fff"><circle cx="16.5" cy="24" r="2.8"/>'
        + '<circle cx="23.5" cy="24" r="2.8"/></g>'
        + _dots(OUTLINE, 1, (16.7, 24), (23.3, 24))
        + _line("M17.5 29q2.5 2 5 0", "#8c3b2c"),
    ),
    "narrow": (
        _MINT,
        _shape("M18.5 9h3v4h-3zM27 14.5l2-2 2 2-2 2z", "#dfe4e8")
        + _shape("M16.5 6.5h7v3h-7z", RED)
        + '<circle cx="20" cy="22.5" r="10.5" fill="#dfe4e8"/>'
        + '<circle cx="20" cy="22.5" r="8" fill="#fff"/>'
        + _patch("M20 22.5V15a7.5 7.5 0 0 1 4.8 1.7z", RED)
        + _line("M20 22.5l4.5-5.4M13.5 22.5h1m11 0h1M20 28v1")
        + _dots(OUTLINE, 1.3, (20, 22.5)),
    ),
    "week": (
        _SAND,
        _shape(
            "M19 6c1.5 7 10.5 9 10.5 18a9.5 9 0 0 1-19 0q0-5 3.5-9 0 4 2.5 4.5Q15.5 11 19 6",
            _ORANGE,
        )
        + _line("M16.8 21.5h6.4l-4 8", "#fff", 2.4),
    ),
    "month": (
        _NIGHT,
        _shape("M19 7.5a12.5 12.5 0 1 0 12.5 17A11.3 11.3 0 0 1 19 7.5", GOLD)
        + _line("M10.5 20q1.5 1.6 3 0m0 6q2.5 2 5 .7")
        + _dots("#ffb3a3", 1.4, (11.5, 24))
        + _sparkle(25, 12)
        + _sparkle(29, 18, GOLD)
        + _dots("#fff", 0.8, (22, 18)),
    ),
    "hundred": (
        _SKY,
        _shape("M10 19h20v11H10z", "#dd955a")
        + _patch("M10.5 25.5h19v1.8h-19z", RED)
        + _shape("M10 22v-2q0-2 2-2h16q2 0 2 2v2q-2 3-4 0-2 3-4 0-2 3-4 0-2 3-4 0-2 3-4 0", "#fff")
        + _shape("M8.5 30h23l-3 2h-17z", IVORY)
        + _dots(RED, 1.7, (13.5, 17), (26.5, 17))
        + _dannebrog(19, 7, 11),
    ),
    "gold": (
        _PINK,
        _line("M13 12H8.5q0 7 6.5 8m12-8h4.5q0 7-6.5 8", OUTLINE, 3)
        + _line("M13 12H8.5q0 7 6.5 8m12-8h4.5q0 7-6.5 8", GOLD, 1.2)
        + _shape("M12.5 9h15q0 13-6 14.5V28h-3v-4.5Q12.5 22 12.5 9", GOLD)
        + _shape("M14 28h12v4H14z", "#8a4a17")
        + _patch("M20 12.5l3.5 6h-7z", "#b57d00"),
    ),
    "crown": (
        _LILAC,
        _shape("M8 24q12-3 24 0-2 3 0 6-12 4-24 0 2-3 0-6", RED)
        + f'<g transform="translate(7.6 4.5) scale(.62)" stroke-width="1.6">{ICONS["crown"]}</g>'
        + _dots(GOLD, 1.3, (8, 30), (32, 30)),
    ),
    "company": (
        _SAND,
        _line("M9 21.5q-4 0-3 3t4 1.5m21-4.5q4 0 3 3t-4 1.5", OUTLINE, 1.3)
        + _shape("M9 19h10.5v5q0 6-5.2 6T9 24z", "#fff")
        + _shape("M20.5 19H31v5q0 6-5.2 6t-5.3-6z", BLUE)
        + _dots(BLUE, 0.9, (12, 23), (16.5, 23), (14.2, 26))
        + _dots("#fff", 0.9, (23.5, 23), (28, 23), (25.8, 26))
        + _shape("M20 16.5c-9-5-3-11 0-6.5 3-4.5 9 1.5 0 6.5", RED),
    ),
    "house": (
        _MINT,
        _shape("M24 9h3v7h-3z", "#8a4a17")
        + _shape("M11 17h18v14H11z", IVORY)
        + _shape("M20 7l12.5 11h-25z", RED)
        + _shape(
            "M14 20h4.5v3.5H14zm7.5 0H26v3.5h-4.5zM14 25.5h4.5V29H14zm7.5 0H26V29h-4.5z", GOLD
        ),
    ),
    "bridges": (
        _PINK,
        _WATER
        + _line("M5 21q6-2 8-10 7 15 14 0 2 8 8 10M17 17v5m3-3.5V22m3-5v5M9 18.5V22m22-3.5V22")
        + _shape("M11.8 9h2.4v18h-2.4zm14 0h2.4v18h-2.4z", IVORY)
        + _shape("M4.5 21.5h31v2h-31z", RED),
    ),
    "hexagons": (
        _SKY,
        _shape("M19 17C9 10 17 3 20 12c4-10 12-2 1 5z", "#fff")
        + _shape("M10 21.5l-4 1.5 4 1.5z", OUTLINE)
        + f'<ellipse cx="20.5" cy="23" rx="11" ry="7.5" fill="{GOLD}"/>'
        + _patch(
            "M13 17.6l3-1.4q-2 6.8 0 13.6l-3-1.4q-1.5-5.4 0-10.8"
            "m6-2h3q-2 7.4 0 14.8h-3q-2-7.4 0-14.8",
            OUTLINE,
        )
        + _dots(OUTLINE, 1.1, (27, 21.5))
        + _line("M25.5 25q1.7 1.6 3.5 0M27 17q0-3 3-4"),
    ),
    "regular": (
        _SAND,
        _line("M13 29l-1 3m15-3 1 3", OUTLINE, 1.8)
        + _shape("M12 22v-8q0-6 8-6t8 6v8z", GREEN)
        + _shape("M20 14l5 8.5H15z", IVORY)
        + _shape("M12 22.5h16V26H12z", _MINT)
        + _shape("M9.5 29v-6.5a2.6 2.6 0 1 1 4-2.2V26h13v-5.7a2.6 2.6 0 1 1 4 2.2V29z", GREEN),
    ),
}


@cache
def picture(badge: str) -> SafeString:
    """Draw a badge on its gold-rimmed disc, which static/stats/shelf.css hides until it is won."""
    tint, motif = _DRAWINGS[badge]
    disc = (
        f'<g class="disc"><circle cx="20" cy="20" r="19.2" fill="{GOLD}"/>'
        f'<circle cx="20" cy="20" r="16.6" fill="{tint}" stroke="#b57d00"/></g>'
    )
    return SafeString(framed(f'<g stroke-width="1">{disc}{motif}</g>'))
