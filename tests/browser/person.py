"""Someone at a table with others, in a browser, who knows the controls only by their names."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as TookTooLong

_BUTTONS = """
    const name = (each) => (each.getAttribute("aria-label") ?? each.textContent).trim();
    const all = [...document.querySelectorAll("button")];
    const visible = (each) => each.checkVisibility({ visibilityProperty: true });
    const shown = all.filter((each) => !each.disabled && visible(each));
    const named = (pattern) => shown.find((each) => pattern.test(name(each)));
    const waits = all.some((each) => name(each) === "Se efter igen");
    const version = document.querySelector("input[name=version]")?.value;
"""
_STATE = f"() => {{ {_BUTTONS} return version + shown.map(name).join(); }}"
_AIM = f"""() => {{ {_BUTTONS}
    if (named(/^Omkamp/)) return "over";
    if (waits) return "waits";
    const order = [/^Læg her/, /^Næste runde/, /^Plads/, /^Brik.*passer$/, /^Træk/, /^Pas/];
    const target = order.map(named).find(Boolean);
    if (!target) return "waits";
    target.scrollIntoView({{ block: "nearest", inline: "nearest" }});
    const {{ x, y, width, height }} = target.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    dispatchEvent(new KeyboardEvent("keydown")); // so that it is no second tap, however soon
    if (target.contains(document.elementFromPoint(...middle))) return middle;
    target.focus();
    return "keyboard";
}}"""
IGNORED_AFTER = 700  # ms; the page may take a quick tap for half of a double tap


class Person:
    def __init__(self, page, scripted=True):
        self.page, self.scripted = page, scripted

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def version(self):
        return int(self.page.evaluate("document.querySelector('input[name=version]').value"))

    @property
    def is_waiting(self):
        return self.page.evaluate(f"() => {{ {_BUTTONS} return waits; }}")

    def tap(self):
        """Make the next tap. Gives "waits" or "over" if there is none."""
        aim = self.page.evaluate(_AIM)
        if aim in ("waits", "over"):
            return aim
        if self.scripted:
            before = self.page.evaluate(_STATE)
            self._press(aim)
            with suppress(TookTooLong):
                changed = f"(before) => ({_STATE})() !== before"
                self.page.wait_for_function(changed, arg=before, timeout=IGNORED_AFTER)
        else:
            with self.page.expect_navigation():
                self._press(aim)
        return None

    def _press(self, aim):
        self.page.keyboard.press("Enter") if aim == "keyboard" else self.page.mouse.click(*aim)

    def take_turn(self):
        for _ in range(100):
            if stopped := self.tap():
                return stopped
        raise AssertionError(f"The turn does not end: {self.page.inner_text('main')}")

    def await_table(self):
        """A lobby with scripts reloads itself as the match begins, and a second reload can fail."""
        if not self.scripted:
            self.page.reload()
        self.page.locator("#bord").wait_for()
        self.page.wait_for_load_state()

    def await_version(self, version):
        shows = "(least) => document.querySelector('input[name=version]')?.value >= least"
        self.page.wait_for_function(shows, arg=version)

    def catch_up(self, version):
        """Sooner than by waiting for the page's own timer, which would make a match take long."""
        if self.version >= version:
            return
        if self.scripted:
            self.page.evaluate("dispatchEvent(new Event('online'))")
            self.await_version(version)
        elif self.is_waiting:
            with self.page.expect_navigation():
                self.button("Se efter igen").click()
