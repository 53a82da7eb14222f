"""The site draws its own icons, 40 units wide and in the portraits' style, since emoji vary."""

from functools import cache

OUTLINE, IVORY, GOLD = "#123d30", "#fbf4e0", "#ffd25e"
RED, BLUE, GREEN = "#d9482b", "#3b82d6", "#3f9f58"


def _medal(metal: str, stamp: str) -> str:
    return (
        f'<path d="M9 2h9l6 14h-9z" fill="{RED}"/><path d="M31 2h-9l-6 14h9z" fill="{IVORY}"/>'
        f'<circle cx="20" cy="26" r="12.5" fill="{metal}"/>'
        f'<path d="M20 18.5l7 12H13z" fill="{stamp}" stroke="none"/>'
    )


ICONS = {
    "tile": (
        f'<path d="M17 7q3-5 6 0l14 24q3 5-3 5H6q-6 0-3-5z" fill="{IVORY}"/><g stroke="none">'
        f'<circle cx="20" cy="15" r="3" fill="{RED}"/><circle cx="29" cy="30" r="3" fill="{BLUE}"/>'
        f'<circle cx="11" cy="30" r="3" fill="{GREEN}"/></g>'
    ),
    "family": (
        '<path d="M17 33q0-12 10-12t11 12z" fill="#7cc4ff"/>'
        '<circle cx="27" cy="13" r="6.5" fill="#e9b98f"/>'
        '<path d="M2 36q1-11 11-11t11 11z" fill="#ff8fab"/>'
        '<circle cx="13" cy="17" r="6.5" fill="#ffdfc2"/>'
    ),
    "book": (
        f'<path d="M20 10Q12 5 3 7v25q9-2 17 3 8-5 17-3V7q-9-2-17 3v25" fill="{IVORY}"/>'
        f'<path d="M11.5 14l5 10h-10z" fill="{RED}" stroke="none"/><path d="M24 16l9-2m-9 9 9-2"/>'
    ),
    "calendar": (
        f'<rect x="5" y="7" width="30" height="29" rx="4" fill="{IVORY}"/>'
        f'<path d="M5 15v-4q0-4 4-4h22q4 0 4 4v4z" fill="{RED}"/>'
        f'<path d="M20 19l7 13H13z" fill="{GOLD}"/>'
    ),
    "pad": (
        f'<rect x="6" y="4" width="25" height="32" rx="3" fill="{IVORY}"/>'
        '<path d="M11 11v9m4-9v9m4-9v9M9 18l12-5M11 28h8"/>'
        f'<path d="M23 33l1-7 10-13 5 4-10 13z" fill="{GOLD}"/>'
    ),
    "bulb": (
        f'<path d="M14 28c0-4-6-6-6-13a12 12 0 0 1 24 0c0 7-6 9-6 13z" fill="{GOLD}"/>'
        f'<path d="M14 28h12v5q-6 7-12 0z" fill="{IVORY}"/><path d="M20 28v-9l-3-4m3 4 3-4"/>'
    ),
    "phone": (
        f'<rect x="10" y="3" width="20" height="34" rx="4" fill="{IVORY}"/>'
        f'<path d="M13 7h14v22H13z" fill="{GREEN}"/><path d="M20 13l5 9H15z" fill="{IVORY}"/>'
    ),
    "switches": (
        f'<rect x="4" y="5" width="32" height="13" rx="6.5" fill="{GREEN}"/>'
        '<rect x="4" y="22" width="32" height="13" rx="6.5" fill="#d5dade"/>'
        f'<g fill="{IVORY}"><circle cx="29.5" cy="11.5" r="6.5"/>'
        '<circle cx="10.5" cy="28.5" r="6.5"/></g>'
    ),
    "chart": (
        f'<path d="M4 22h10v14H4z" fill="{BLUE}"/><path d="M26 15h10v21H26z" fill="{RED}"/>'
        f'<path d="M14 5h12v31H14z" fill="{GOLD}"/>'
    ),
    "flame": (
        '<path d="M19 2c2 9 14 12 14 24a13 12 0 0 1-26 0q0-7 5-12 0 5 3 6-1-11 4-18z" '
        f'fill="#f2701d"/><path d="M21 20c1 5 6 6 6 10a7 6.5 0 0 1-14 0q0-5 8-10z" fill="{GOLD}" '
        'stroke="none"/>'
    ),
    "crown": (
        f'<path d="M6 33 3 12l10 8 7-14 7 14 10-8-3 21z" fill="{GOLD}"/><g stroke="none">'
        f'<circle cx="20" cy="26" r="2.8" fill="{RED}"/><g fill="{BLUE}">'
        '<circle cx="12" cy="27" r="1.8"/><circle cx="28" cy="27" r="1.8"/></g></g>'
    ),
    "star": f'<path d="M20 3l5 12 13 1-10 8 3 13-11-7-11 7 3-13-10-8 13-1z" fill="{GOLD}"/>',
    "tick": (
        f'<circle cx="20" cy="20" r="18" fill="{GREEN}"/>'
        '<path d="M11 21l6 6 12-13" stroke="#fff" stroke-width="5"/>'
    ),
    "share": (
        f'<rect x="3" y="3" width="34" height="34" rx="8" fill="{IVORY}"/>'
        f'<path d="M16 17h-4v14h16V17h-4m-4 7V8m-4 4 4-4 4 4" stroke="{BLUE}" stroke-width="2.2"/>'
    ),
    "add": (
        f'<rect x="3" y="3" width="34" height="34" rx="8" fill="{IVORY}"/><g stroke-width="2.2">'
        '<rect x="10" y="10" width="20" height="20" rx="5"/><path d="M20 15v10m-5-5h10"/></g>'
    ),
    "gold": _medal(GOLD, "#b57d00"),
    "silver": _medal("#dfe4e8", "#84919b"),
    "bronze": _medal("#dd955a", "#8a4a17"),
}


def framed(drawing: str) -> str:
    """Make a drawing into an icon. Its shapes get the outline, unless they have a stroke."""
    return (
        f'<svg class="icon" viewBox="0 0 40 40" aria-hidden="true" fill="none" stroke="{OUTLINE}" '
        f'stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round">{drawing}</svg>'
    )


@cache
def picture(name: str) -> str:
    return framed(ICONS[name])
