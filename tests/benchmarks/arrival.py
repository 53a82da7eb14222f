"""A newcomer's first table on a slow phone with an empty cache, and Lighthouse's scores."""

import argparse
import json
import os
import subprocess
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import QUIET, chromium_path

from .servers import SITE, serving, use_scratch_data

# These are the line and the processor of Lighthouse's slow phone.
LINE = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
SLOWDOWN = 4
SCORED = ("/", "/regler/", "/spoergsmaal/", "/dagens-runde/")
LIGHTHOUSE = "lighthouse@12.8.2"
# The table's scripts give the hand its stop for Tab when they have all run.
PLAYABLE = '.hand .piece[tabindex="0"]'
SHOWS = """(selector) => document.querySelector(selector)?.checkVisibility()
    && performance.getEntriesByName("first-contentful-paint").length"""


def seconds_until(page: Page, selector: str) -> float:
    """Look at every frame, since Playwright's own waits look up to half a second apart."""
    started = perf_counter()
    page.wait_for_function(SHOWS, arg=selector, polling="raf")
    return perf_counter() - started


def arrive(browser: Browser, url: str) -> dict[str, float]:
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone, bypass_csp=True) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"offline": False, **LINE})
        page.evaluate("(url) => { location = url }", url)
        times = {"the front page shows Spil": seconds_until(page, ".setup .primary")}
        page.wait_for_load_state()
        page.evaluate("document.querySelector('.setup .primary').click()")
        times["from Spil until the table can be played"] = seconds_until(page, PLAYABLE)
        table = page.url
        page.goto("about:blank")
        session.send("Network.clearBrowserCache")
        page.evaluate("(url) => { location = url }", table)
        times["a table, with nothing in the cache"] = seconds_until(page, PLAYABLE)
    return times


def scores(url: str) -> str:
    flags = " ".join(["--headless", *QUIET, *["--no-sandbox"] * (os.geteuid() == 0)])
    command = ["npx", "--yes", LIGHTHOUSE, url, "--quiet", "--output=json"]
    command += ["--no-enable-error-reporting", f"--chrome-flags={flags}"]
    environment = {**os.environ, "CHROME_PATH": chromium_path()}
    report = json.loads(subprocess.check_output(command, env=environment))
    each = (f"{name} {100 * it['score']:.0f}" for name, it in report["categories"].items())
    audits = report["audits"]
    paint, weight = audits["largest-contentful-paint"], audits["total-byte-weight"]
    return f"{', '.join(each)}; largest paint {paint['displayValue']}; {weight['displayValue']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=7, help="to arrive; the median counts")
    parser.add_argument("--lighthouse", action="store_true", help="which npx then fetches")
    options = parser.parse_args()
    with use_scratch_data(), serving(SITE) as site:
        url = f"http://127.0.0.1:{site.port}"
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
            runs = [arrive(browser, url) for _ in range(options.times)]
        for label in runs[0]:
            times = [each[label] for each in runs]
            print(f"{label}: {median(times):.2f} s, at most {max(times):.2f}")
        for path in SCORED if options.lighthouse else ():
            print(f"{path}: {scores(url + path)}")


if __name__ == "__main__":
    main()
