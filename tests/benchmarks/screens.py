"""Every screen after a family's two weeks of play: its words, its length and a contact sheet."""

import argparse
import json
import os
import re
import shutil
import signal
from base64 import b64encode
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

import django
import time_machine
from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import QUIET, chromium_path

SIZES = {"phone": (360, 640), "tablet": (768, 1024), "desktop": (1280, 800)}
SHEET_SIDE = 1920
DOCS = Path(__file__).parents[2] / "docs"
README_PICTURES = {
    "screenshot.png": (
        "phone",
        dict.fromkeys(["front-family", "table-match", "result-won", "mine"], "light"),
    ),
    "desktop.png": ("desktop", {"table-four": "light", "family": "dark"}),
}
# Each screen has the person who looks at it, and its address.
SCREENS = {
    "front-stranger": ("", "/"),
    "front-family": ("mormor", "/"),
    "front-played": ("emma", "/"),
    "front-alone": ("loner", "/"),
    "table-first": ("newcomer", "{first}"),
    "table-match": ("mormor", "{match}"),
    "table-four": ("mormor", "{four}"),
    "table-settings": ("mormor", "{match}?show=settings"),
    "table-new-match": ("mormor", "{match}?show=new_match"),
    "result-won": ("winner", "{won}"),
    "result-lost": ("loser", "{lost}"),
    "result-together": ("mormor", "{ended}"),
    "review-won": ("winner", "{won}gennemgang/1/"),
    "review-lost": ("loser", "{lost}gennemgang/1/"),
    "puzzles": ("mormor", "/opgaver/"),
    "puzzle": ("mormor", "/opgaver/1/"),
    "daily-before": ("mormor", "/dagens-runde/"),
    "daily-result": ("emma", "/dagens-runde/"),
    "daily-past": ("mormor", "/dagens-runde/2026-06-18/"),
    "daily-missed": ("newcomer", "/dagens-runde/2026-06-18/"),
    "daily-relative": ("emma", "{relative}"),
    "daily-nudge": ("emma", "{nudge}"),
    "daily-archive": ("mormor", "/statistik/arkiv/"),
    "daily-challenge": ("", "{dare}"),
    "family": ("mormor", "/familien/"),
    "family-start": ("loner", "/familien/"),
    "family-join": ("", "{join}"),
    "together": ("mormor", "/sammen/"),
    "together-stranger": ("", "/sammen/"),
    "together-lobby": ("far", "{lobby}"),
    "together-invitation": ("", "{invitation}"),
    "together-tables": ("mormor", "/spil/"),
    "mine": ("mormor", "/mig/"),
    "mine-stranger": ("", "/mig/"),
    "mine-settings": ("mormor", "/mig/indstillinger/"),
    "mine-statistics": ("mormor", "/statistik/"),
    "mine-games": ("mormor", "/statistik/spil/"),
    "account": ("mormor", "/konto/"),
    "account-sign-up": ("mormor", "/konto/opret/"),
    "account-login": ("", "/konto/log-ind/"),
    "account-people": ("mormor", "/hvem/"),
    "account-code": ("", "/flyt/"),
    "pad-start": ("far", "/pointblok/"),
    "pad": ("far", "{pad}"),
    "not-found": ("", "/intet/"),
    "read-learn": ("", "/laer-spillet/"),
    "read-rules": ("", "/regler/"),
    "read-variants": ("", "/varianter/"),
    "read-guide": ("", "/saadan-spiller-du/"),
    "read-strategy": ("", "/strategi/"),
    "read-questions": ("", "/spoergsmaal/"),
    "read-history": ("", "/historie/"),
    "read-privacy": ("", "/privatliv/"),
}
# A word has a letter in it. It is on show unless it is folded away or only for screen readers.
COUNT_WORDS = r"""() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const isClipped = (each) => each
        && (getComputedStyle(each).clipPath === "inset(50%)" || isClipped(each.parentElement));
    let words = 0;
    while (walker.nextNode()) {
        const { parentElement: parent, data } = walker.currentNode;
        if (parent.checkVisibility({ visibilityProperty: true }) && !isClipped(parent))
            words += data.split(/\s+/).filter((each) => /\p{L}/u.test(each)).length;
    }
    return words;
}"""


def open_site(folder: Path) -> tuple[str, dict[str, Any]]:
    """Serve the two weeks, which are played once and kept in the folder."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    # Models can be imported only once Django is set up.
    from django.conf import settings
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.management import call_command
    from django.db import connection
    from django.test.testcases import LiveServerThread

    from daily.clock import DENMARK

    from . import fortnight

    traveller = time_machine.travel(0).start()

    def move_to(day: date) -> None:
        traveller.move_to(datetime.combine(day, time(9), DENMARK).timestamp())

    database, kept = settings.DATABASES["default"]["NAME"], folder / "site.sqlite3"
    if kept.exists():
        shutil.copy(kept, database)
    move_to(fortnight.FIRST_DAY)
    call_command("migrate", verbosity=0)
    if not kept.exists():
        (folder / "site.json").write_text(json.dumps(fortnight.live(move_to), indent=2))
        connection.cursor().execute("VACUUM INTO %s", [str(kept)])
    move_to(fortnight.FIRST_DAY + timedelta(days=fortnight.DAYS))
    server = LiveServerThread("127.0.0.1", StaticFilesHandler)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    return f"http://127.0.0.1:{server.port}", json.loads((folder / "site.json").read_text())


def photograph(
    browser: Browser,
    url: str,
    site: dict[str, Any],
    names: list[str],
    size: str,
    theme: str,
    most_screens: int = 3,
) -> dict[str, tuple[bytes, int, float]]:
    """Give each screen's picture, its words, and its length in screens."""
    width, height = SIZES[size]
    context = browser.new_context(
        color_scheme=theme, reduced_motion="reduce", has_touch=size != "desktop"
    )
    page, found = context.new_page(), {}
    for name in names:
        who, address = SCREENS[name]
        context.clear_cookies()
        if who:
            cookie = {"name": "trekant_guest", "value": site["cookies"][who], "url": url}
            context.add_cookies([cookie])
        page.set_viewport_size({"width": width, "height": height})
        page.goto(url + address.format(**site["addresses"]))
        if address != "/" and page.url == f"{url}/":
            continue  # An earlier release, which this one is compared with, has no such page.
        length = page.evaluate("document.documentElement.scrollHeight")
        words = page.evaluate(COUNT_WORDS)
        # The window grows in place of scrolling, so that the tab bar lies at the picture's foot.
        if not page.locator("#game, #pad").count():
            page.set_viewport_size({"width": width, "height": min(length, most_screens * height)})
        found[name] = page.screenshot(), words, length / height
    context.close()
    return found


def paste_up(browser: Browser, pictures: list[Path], stem: Path) -> None:
    """Write the contact sheet as a page, and as square pictures that a reader can take in."""
    figures = "".join(
        f'<figure style="margin:0">{each.stem}<br><img src="{each.as_uri()}" '
        'style="max-width:630px;margin-right:10px;min-width:374px;object-fit:scale-down"></figure>'
        for each in pictures
    )
    html = Path(f"{stem}.html")
    html.write_text(
        '<body style="margin:0;display:flex;flex-flow:column wrap;align-content:start;gap:12px 0;'
        f'height:{SHEET_SIDE + 30}px;background:#888;font:bold 18px Roboto">{figures}'
    )
    page = browser.new_page(viewport={"width": SHEET_SIDE, "height": SHEET_SIDE + 30})
    page.goto(html.as_uri())
    width = page.evaluate("document.documentElement.scrollWidth")
    for old in stem.parent.glob(f"{stem.name}-*.png"):
        old.unlink()
    for number, left in enumerate(range(0, width, SHEET_SIDE), 1):
        clip = {"x": left, "y": 0, "width": SHEET_SIDE, "height": SHEET_SIDE + 30}
        page.screenshot(path=f"{stem}-{number}.png", full_page=True, clip=clip)
    page.close()


def redraw_readme(browser: Browser, url: str, site: dict[str, Any]) -> None:
    for file, (size, screens) in README_PICTURES.items():
        shots = [
            photograph(browser, url, site, [name], size, theme, most_screens=1)[name][0]
            for name, theme in screens.items()
        ]
        images = "".join(
            f'<img src="data:image/png;base64,{b64encode(each).decode()}" '
            'style="min-width:0;flex:1;border-radius:16px">'
            for each in shots
        )
        page = browser.new_page(viewport={"width": 1500, "height": 100})
        page.set_content(f'<body style="margin:0;display:flex;align-items:start;gap:20px">{images}')
        page.screenshot(path=DOCS / file, full_page=True, omit_background=True)
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the pictures and the two weeks' database")
    parser.add_argument("--only", default="", help="a pattern for the screens' names")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["phone"])
    parser.add_argument("--themes", nargs="+", choices=["light", "dark"], default=["light"])
    parser.add_argument("--serve", action="store_true", help="only keep the site open, to try it")
    parser.add_argument("--readme", action="store_true", help="only redraw the README's pictures")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    url, site = open_site(folder)
    if options.serve:
        print(url, json.dumps(site, indent=2), flush=True)
        signal.pause()
    names = [name for name in SCREENS if re.search(options.only, name)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        if options.readme:
            redraw_readme(browser, url, site)
            return
        for size in options.sizes:
            for theme in options.themes:
                found = photograph(browser, url, site, names, size, theme)
                pictures = [folder / f"{name}.{size}-{theme}.png" for name in found]
                for path, (picture, _, _) in zip(pictures, found.values(), strict=True):
                    path.write_bytes(picture)
                paste_up(browser, pictures, folder / f"sheet.{size}-{theme}")
            for name, (_, words, length) in found.items():
                print(f"{size:8} {name:20} {words:5} words {length:5.1f} screens")
            total = sum(each[1] for name, each in found.items() if not name.startswith("read-"))
            print(f"{size:8} {total} words outside the pages to read")


if __name__ == "__main__":
    main()
