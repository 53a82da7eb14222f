"""The table as a browser test handles it."""

import re
from contextlib import contextmanager, suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error as PageError
from playwright.sync_api import expect

from games.people.middleware import DEVICE_COOKIE, SIGN_IN_COOKIES
from games.words.terms import tile_name

PHONE, LANDSCAPE, TABLET, DESKTOP = (360, 640), (640, 360), (768, 1024), (1440, 900)
MOTION = {"reduced_motion": "no-preference"}
GAME = "**/spil/**"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

AWAIT_SWAP = """() => {
    window.swapped = new Promise((resolve) => {
        for (const type of ["htmx:afterSettle", "screen:chosen"]) {
            document.addEventListener(type, resolve, { once: true });
        }
    });
}"""

NEXT_TAP = """() => {
    const order = ["#lay", "#next", "#draw:enabled", ".spot", ".piece.fits"];
    const target = order.map((each) => document.querySelector(each)).find(Boolean);
    if (!target) return null;
    const middle = () => {
        const { x, y, width, height } = target.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (!target.contains(document.elementFromPoint(...middle()))) centre.click();
    dispatchEvent(new KeyboardEvent("keydown")); // so that it is no second tap, however soon
    return middle();
}"""
NOTE_PRESSES = """() => {
    const presses = (window.presses = []);
    addEventListener("submit", ({ submitter }) => presses.push(submitter.id), { capture: true });
}"""
RUN_AXE = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html.slice(0, 120))]);
}"""

expect.set_options(timeout=15_000)


def inside(box, frame):
    return all(
        frame[start] - 1 <= box[start] and box[start] + box[size] <= frame[start] + frame[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def become(page, visitor):
    page.context.clear_cookies()
    ours = (DEVICE_COOKIE, SIGN_IN_COOKIES)
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "url": page.evaluate("origin")}
            for name, cookie in visitor.cookies.items()
            if name.startswith(ours)
        ]
    )


class SlowLine:
    """Requests wait here until they are let through."""

    def __init__(self, page, pattern):
        self.page, self.held, self.is_open = page, [], False
        page.route(pattern, self._arrive)

    def _arrive(self, route):
        route.continue_() if self.is_open else self.held.append(route)

    def open(self):
        self.is_open = True
        for route in self.held:
            route.continue_()


class TablePage:
    def __init__(self, page, game, scripted):
        self.page, self.game, self.scripted = page, game, scripted
        self.slots = page.locator('#bord [aria-label^="Plads"]')
        self.fitting = page.locator('[aria-label^="Brik"][aria-label$="passer"]')
        self.prompt = page.locator(".prompt")
        self.chosen = page.locator('.piece[aria-pressed="true"]')
        self.playing = page.locator(".playing")
        self.focused = page.locator(":focus")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def tile(self, tile):
        return self.button(f"Brik {tile_name(tile)}")

    @contextmanager
    def swap(self):
        """Wait until what is done inside has brought a new screen, or chosen a tile on this one."""
        if not self.scripted:
            with self.page.expect_navigation():
                yield
            return
        # A button is drawn before htmx has loaded, and a tap then would open a whole new page.
        self.page.wait_for_load_state("domcontentloaded")
        self.page.evaluate(AWAIT_SWAP)
        yield
        # The time limit is Playwright's, since a test may have stopped the page's clock.
        outcome = self.page.wait_for_function("() => window.swapped ?? 'gone'", timeout=15_000)
        # An error thrown in a new page would count as the site's own, so it is raised from here.
        if str(outcome) == "gone":
            raise PageError("A new page came in place of a swap.")

    def tap(self, target):
        with self.swap():
            (self.button(target) if isinstance(target, str) else target).first.click()

    def from_the_dots(self, name):
        """Press one of the buttons behind ⋯."""
        self.tap("Indstillinger")
        self.tap(name)

    def flip(self, name):
        """One of the switches under Indstillinger, and then back to the table."""
        table = self.page.url
        self.page.goto("/mig/indstillinger/?vis=alle")
        with self.page.expect_navigation():
            self.page.get_by_role("switch", name=name).click()
        self.page.goto(table)

    def zoom(self, *names):
        self.tap("Indstillinger")
        for name in names:
            self.button(name).click()
        self.tap("Tilbage til spillet")

    def press(self, key):
        with self.swap():
            self.page.keyboard.press(key)

    def slot(self, placement):
        return self.page.locator(f'.spot[value="{placement}"]')

    def place(self, placement):
        self.tap(self.tile(placement.tile))
        self.tap(self.slot(placement))

    def place_unseen(self, placement):
        """As a screen reader does: with no pointer, so that it works while time is stopped."""
        for control in (self.tile(placement.tile), self.slot(placement)):
            with self.swap():
                control.dispatch_event("click")

    def saved(self):
        self.game.refresh_from_db()
        return self.game.current_round()

    def stop_time(self):
        """From now on, the page's time passes only by `wait`."""
        self.page.clock.install()
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def note_presses(self):
        """Gives a function that lists the form buttons pressed since now."""
        self.page.evaluate(NOTE_PRESSES)
        return lambda: self.page.evaluate("presses")

    def hold_requests(self, pattern=GAME):
        return SlowLine(self.page, pattern)

    def box(self, selector):
        return self.page.locator(selector).first.bounding_box()

    def play_to_the_end(self):
        """Tap through a game, until a result sheet offers no next round."""
        # One query and a raw click a tap: locators' checks would make a match take a minute.
        while (point := self.page.evaluate(NEXT_TAP)) is not None:
            with self.swap():
                self.page.mouse.click(*point)

    def play_to_the_result(self):
        """Tap through a daily round, whose last move leads to another page by itself."""
        # A closing sheet steps back in the history, which `expect_navigation` takes for a page.
        with self.page.expect_event("load", timeout=120_000), suppress(PageError):
            self.play_to_the_end()


def violations(page):
    """What axe finds in the page as it stands, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(RUN_AXE, WCAG)
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    return found
