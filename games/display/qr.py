"""An address as a QR code, for someone in the same room."""

import segno

from . import svg
from .geometry import Box

QUIET = 4  # the margin that scanners need, in modules


def qr_code(address: str) -> str:
    rows = segno.make(address, error="m", micro=False).matrix
    size = len(rows) + 2 * QUIET
    dark = "".join(
        f"M{x + QUIET} {y + QUIET}h1v1h-1z"
        for y, row in enumerate(rows)
        for x, module in enumerate(row)
        if module
    )
    parts = [f'<rect width="{size}" height="{size}" fill="#fff"/><path d="{dark}"/>']
    return svg.drawing(Box(0, 0, size, size), parts, label="QR-kode med linket", css="qr")
