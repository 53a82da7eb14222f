"""Redraws the pictures in static/img/ from the table's own tiles: `python docs/artwork.py`."""

import os
import re
import shutil
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from games.display import svg
from games.display.svg import bounds

STATIC = Path(__file__).parents[1] / "static"
HEXAGON = "211@0,0 231@1,0 341@2,0 145@2,1 110@0,1 150@1,1"
# Invitations to a table and to a family show this picture too, so its words must suit them all.
SHARE = """<body style="margin:0;height:630px;display:flex;gap:48px;align-items:center;
padding:0 64px;background:#1d6049;color:#fbf7ea;font:38px Roboto,sans-serif">
<div style="flex:0 0 440px">{}</div>
<div><b style="font-size:84px">Trekantdomino</b><p>Et spil for hele familien.<br>
Gratis og uden reklamer.</p></div>"""


def tile_style() -> str:
    """The rules for a plain tile. A picture has no tokens, so it gets their light colours."""
    light_theme = (STATIC / "site/colours.css").read_text().partition("@media")[0]
    tokens = dict(re.findall(r"(--[\w-]+): (.+);", light_theme))
    sheet = (STATIC / "display/tiles.css").read_text()
    style = "".join(re.findall(r"^\.(?:side|face|n\d) \{[^}]*\}", sheet, re.M))
    while "var(" in style:
        style = re.sub(r"var\((.+?)\)", lambda match: tokens[match[1]], style)
    return " ".join(style.split())


def hexagon() -> str:
    from games.study.exercises import staged

    style = "text{font:700 29px Roboto,Arial,sans-serif;text-anchor:middle}" + tile_style()
    table = staged(HEXAGON).table
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{bounds(table.tiles).padded(8, 8)}">'
        f"<style>{style}</style>{''.join(svg.tiles(table))}</svg>\n"
    )


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trekant.settings")
    django.setup()
    (STATIC / "img/hexagon.svg").write_text(hexagon())
    icon = '<body style="margin:0;background:#1d6049">' + (STATIC / "img/icon.svg").read_text()
    pictures = [("share", SHARE.format(hexagon()), 1200, 630)]
    pictures += [(f"icon-{size}", icon, size, size) for size in (192, 512)]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, html, width, height in pictures:
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=STATIC / f"img/{name}.png")


if __name__ == "__main__":
    main()
