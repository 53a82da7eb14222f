"""How smooth and how small the table is on a slow phone, with fifty tiles laid."""

import argparse
import json
import os
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, pairwise, product
from statistics import median, quantiles

import django
from playwright.sync_api import Browser, Page, sync_playwright

from games.engine import Round
from games.engine.grid import coordinates
from games.engine.tiles import SPELLING
from tests.browser.chromium import QUIET, chromium_path
from tests.browser.fingers import Fingers
from tests.positions import mellem_move, shuffled

from .servers import SITE, serving, use_scratch_data

SLOWDOWN = 4
LATENCY_MS = 400
TILES = 50

# A frame counts if something was being played or dragged when it began.
NOTE_FRAMES = """(moving) => {
    window.frameTimes = [];
    let began = null;
    const note = (now) => {
        if (began) frameTimes.push(now - began);
        began = document.querySelector(moving) && now;
        console.timeStamp(began ? "moving" : "still");
        requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
}"""
# From the finger's leaving the glass until the frame that shows the slots has been drawn.
TIME_TO_LIGHT = """() => {
    window.lit = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        const look = () => document.querySelector(".spot")
            ? setTimeout(() => resolve(performance.now() - timeStamp))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true }));
}"""


def crowded_rounds(players: int) -> Iterator[Round]:
    for seed in range(5000):
        current = shuffled(seed, players)
        while not current.end:
            view = current.view()
            if view.seat == 0 and len(view.table.tiles) >= TILES and view.placements():
                yield current
                break
            current.play(mellem_move(current))


@contextmanager
def seated(browser: Browser, url: str, current: Round, **settings: bool) -> Iterator[Page]:
    from games.people.middleware import DEVICE_COOKIE
    from games.tables.store import update
    from tests.browser.table import PHONE
    from tests.saved import new_guest, store

    player, token = new_guest()
    update(player, **settings)
    store(player, current)
    screen = {"width": PHONE[0], "height": PHONE[1]}
    with browser.new_context(viewport=screen, has_touch=True, is_mobile=True) as context:
        context.add_cookies([{"name": DEVICE_COOKIE, "value": token, "url": url}])
        page = context.new_page()
        page.goto(url)
        yield page


def slow_down(page: Page, times: int = SLOWDOWN) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": times})
    session.send("Network.enable")
    line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {**line, "latency": LATENCY_MS})


def tile_and_slot(current: Round) -> tuple[str, str]:
    move = mellem_move(current)
    return f"#tile-{SPELLING[move.tile]}", "#slot_{}_{}".format(*coordinates(move.cell))


def play_back(page: Page, current: Round) -> None:
    for control in tile_and_slot(current):
        page.dispatch_event(control, "click")
        page.wait_for_timeout(2 * LATENCY_MS)
    page.wait_for_selector("[data-beats]:not(.playing)")


def drag_about(page: Page, current: Round) -> None:
    tile, slot = tile_and_slot(current)
    page.locator(tile).scroll_into_view_if_needed()
    from tests.browser.table import middle  # needs Django set up

    fingers, board = Fingers(page), middle(page.locator("#bord").bounding_box())
    fingers.down(middle(page.locator(tile).bounding_box()))
    fingers.move(board, steps=30)
    for goal in (middle(page.locator(slot).bounding_box()), (20, board[1]), (340, board[1])):
        fingers.move(goal, steps=30)


def time_to_light(page: Page, current: Round) -> float:
    page.evaluate(TIME_TO_LIGHT)
    page.tap(tile_and_slot(current)[0])
    return page.evaluate("lit")


def work_in_frames(trace: bytes) -> list[float]:
    """The main thread's own CPU time in each frame that counts."""
    events = json.loads(trace)["traceEvents"]
    marks = sorted((e for e in events if e["name"] == "TimeStamp"), key=lambda e: e["ts"])
    thread, starts = (marks[0]["pid"], marks[0]["tid"]), [mark["ts"] for mark in marks]
    work = [0.0] * (len(marks) + 1)
    for event in events:
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) == thread:
            work[bisect(starts, event["ts"] + event.get("dur", 0))] += event.get("tdur", 0) / 1000
    counted = [mark["args"]["data"]["message"] == "moving" for mark in marks]
    return [work[index + 1] for index, (counts, _) in enumerate(pairwise(counted)) if counts]


def frames(page: Page, act: Callable[[], None], moving: str, *, traced: bool) -> list[float]:
    page.evaluate(NOTE_FRAMES, moving)
    if not traced:
        slow_down(page)
        act()
        return page.evaluate("frameTimes")
    browser = page.context.browser
    browser.start_tracing(
        page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    act()
    return [SLOWDOWN * each for each in work_in_frames(browser.stop_tracing())]


def swap_size(page: Page, current: Round) -> int:
    """Of the answer to laying a tile, as it is sent."""
    with page.expect_response(lambda each: each.request.method == "POST") as answer:
        for control in tile_and_slot(current):
            page.dispatch_event(control, "click")
    return answer.value.request.sizes()["responseBodySize"]


def page_size(page: Page) -> int:
    """The page and all that it loads, on a first visit."""
    return page.evaluate("""() => performance.getEntries()
        .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)""")


def report(label: str, times: list[float]) -> None:
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{label:28} median {median(times):5.1f} ms, 95% {p95:5.1f} ms, "
        f"most {max(times):5.1f} ms, n={len(times)}"
    )


def report_speed(browser: Browser, url: str, rounds: list[Round], *, traced: bool) -> None:
    for label, act, moving in [
        ("playback", play_back, ".playing, .flying"),
        ("dragging", drag_about, ".flying"),
    ]:
        times = []
        for current in rounds:
            with seated(browser, url, current) as page:
                times += frames(page, partial(act, page, current), moving, traced=traced)
        report(f"{'work in ' * traced}frames of {label}", times)
    for slowdown in (1, SLOWDOWN):
        times = []
        for current in rounds:
            with seated(browser, url, current) as page:
                slow_down(page, slowdown)
                times.append(time_to_light(page, current))
        report(f"tap to lit slots, CPU ÷ {slowdown}", times)


def report_sizes(browser: Browser, url: str, count: int) -> None:
    for players, finds_self in product((2, 4), (False, True)):
        swaps, pages = [], []
        for current in islice(crowded_rounds(players), count):
            with seated(browser, url, current, finds_self=finds_self) as page:
                pages.append(page_size(page))
                swaps.append(swap_size(page, current))
        label = f"{players} players{', Find selv' * finds_self}"
        print(f"{label:28} a swap at most {max(swaps)} B, a page at most {max(pages)} B")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=5, help="for each number of players")
    parser.add_argument("--only", choices=["speed", "sizes"])
    parser.add_argument(
        "--trace",
        action="store_true",
        help=f"on a busy machine: give {SLOWDOWN} times each frame's CPU time, not its length",
    )
    options = parser.parse_args()
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running
    with use_scratch_data(), serving(SITE) as site, sync_playwright() as playwright:
        django.setup()
        url = f"http://127.0.0.1:{site.port}"
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        if options.only != "sizes":
            rounds = [each for n in (2, 4) for each in islice(crowded_rounds(n), options.positions)]
            report_speed(browser, url, rounds, traced=options.trace)
        if options.only != "speed":
            report_sizes(browser, url, options.positions)


if __name__ == "__main__":
    main()
