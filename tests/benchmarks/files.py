"""The size of the code above the engine and the bots, and how many of its files a tap enters."""

import argparse
import os
import sys
from pathlib import Path

import django
from django.core.management import call_command
from django.test import Client

from tests.forms import USUAL_MATCH

from .reading import next_tap, sent_by
from .servers import use_scratch_data

PACKAGES = ("trekant", "stats", "daily", "games")
BELOW = ("games/engine/", "games/bots/")
WARM_UP = 4  # placements
ROOT = Path(__file__).resolve().parents[2]


def source_files() -> list[str]:
    found = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    real = (path for path in found if "migrations" not in path.parts and path.stem != "__init__")
    names = (path.relative_to(ROOT).as_posix() for path in real)
    return [name for name in names if not name.startswith(BELOW)]


def entered_by(send) -> tuple[list[str], str]:
    called = set()
    sys.setprofile(lambda frame, event, value: called.add(frame.f_code.co_filename))
    try:
        page = send().text
    finally:
        sys.setprofile(None)
    return sorted(each for each in source_files() if str(ROOT / each) in called), page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", action="store_true", help="list the files too")
    options = parser.parse_args()
    files = source_files()
    lines = sum(len((ROOT / each).read_text().splitlines()) for each in files)
    print(f"{len(files)} modules, {lines} lines")

    with use_scratch_data():
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which needs no static files
        django.setup()
        call_command("migrate", verbosity=0)
        browser = Client(headers={"HX-Request": "true"})
        browser.post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "mellem"})
        page, entered, placed = browser.get("/spil/1/").text, {}, 0
        # The last of each kind counts, when caches are warm.
        while placed < WARM_UP and (tap := next_tap(page)):
            placed += tap.kind == "place"
            send, form = browser.get if tap.kind == "choose" else browser.post, sent_by(tap, page)
            entered[tap.kind], page = entered_by(lambda: send("/spil/1/", form))  # noqa: B023
    for kind in ("choose", "place"):
        print(f"{kind}: {len(entered[kind])} files", *entered[kind] * options.names)


if __name__ == "__main__":
    main()
