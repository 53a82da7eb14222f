"""Where Chromium is, and how to keep it from calling home."""

import os

from tests.processes import required_program

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
MISSING = (
    "Browser tests need Chromium: install it (apt install chromium), "
    "or set TREKANT_CHROMIUM to its path."
)
# The address bar is a web page that each new window loads, at more cost than the site's own.
_ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"
# Chromium heeds only the last such list, so this repeats what matters in Playwright's.
_MEDDLING = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,Translate"
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    f"--disable-features={_ADDRESS_BAR},{_MEDDLING}",
]


def chromium_path():
    candidates = [os.environ["TREKANT_CHROMIUM"]] if "TREKANT_CHROMIUM" in os.environ else NAMES
    return required_program(candidates, MISSING)
