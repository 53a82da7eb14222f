"""An address as a QR code, for someone in the same room."""

from functools import lru_cache

import segno


@lru_cache(maxsize=64)  # drawing one takes as long as a tap
def qr_code(address: str) -> str:
    code = segno.make(address, error="m", micro=False)
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return f'<div class="qr" role="img" aria-label="QR-kode med linket">{drawing}</div>'
