"""Where Chromium is, and how to keep it from calling home."""

import os

from tests.processes import required_program

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
MISSING = (
    "Browser tests need Chromium: install it (apt install chromium), "
    "or set TREKANT_CHROMIUM to its path."
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


def chromium_path():
    candidates = [os.environ["TREKANT_CHROMIUM"]] if "TREKANT_CHROMIUM" in os.environ else NAMES
    return required_program(candidates, MISSING)
