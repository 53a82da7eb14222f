"""The site in any engine, handled by real pointer actions.

An element is given as an XPath, and means its first match that is shown and enabled. It is looked
up anew at each use, since every tap replaces the screen.
"""

import time
from pathlib import Path

BOARD = '//*[@id="bord"]'
SLOT = f'{BOARD}//*[starts-with(@aria-label, "Plads")]'
FITTING_TILE = (
    '//*[starts-with(@aria-label, "Brik")]'
    '[substring(@aria-label, string-length(@aria-label) - 5) = "passer"]'
)
PATIENCE = 30  # seconds, for a machine that is busy
RETAP_AFTER = 1  # longer than the table ignores a control that has just appeared
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}

MATCHES = """(xpath) => {
    const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index))
        .filter((each) => !each.matches(':disabled, [aria-disabled="true"]'))
        .filter((each) => each.getBoundingClientRect().width > 0)
        .filter((each) => getComputedStyle(each).visibility === "visible");
}"""
BOXES = f"(xpath) => ({MATCHES})(xpath).map((each) => each.getBoundingClientRect().toJSON())"
UNCOVERED_MIDDLE = f"""(xpath) => {{
    for (const each of ({MATCHES})(xpath)) {{
        // Scrolling inside the table would move it behind its camera's back.
        if (!each.closest("#bord")) each.scrollIntoView({{ block: "nearest", inline: "nearest" }});
        const {{ x, y, width, height }} = each.getBoundingClientRect();
        const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
        if (each.contains(document.elementFromPoint(...middle))) return middle;
    }}
    return null;
}}"""
WORDING = """() => document.body.innerText + Array.from(
    document.querySelectorAll("[aria-label]"),
    (each) => each.getAttribute("aria-label") + each.getAttribute("aria-pressed"),
)"""


def button(name):
    return f'//button[starts-with(normalize-space(), "{name}")]'


def poll(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return result


def wait_for(condition, seconds=PATIENCE):
    result = poll(condition, seconds)
    assert result, f"still not so after {seconds} seconds"
    return result


def move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


class Phone:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.open(self.origin + path)

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.picture())

    def boxes(self, element):
        return self.driver.call(BOXES, element)

    def shows(self, element):
        return bool(self.boxes(element))

    def reach(self, element):
        """Where a finger would hit the element, or None if it is away or covered."""
        return self.driver.call(UNCOVERED_MIDDLE, element)

    def still(self, element):
        """The element's box, once it has stopped moving."""

        def unmoved():
            before = self.boxes(element)
            time.sleep(0.15)
            return self.boxes(element) == before and before

        return wait_for(unmoved)[0]

    def tap(self, element, until=None):
        """Tap, and again if it was ignored: until the page reads differently, or `until()`."""
        before = self.driver.call(WORDING)
        answered = until or (lambda: self.driver.call(WORDING) != before)
        for _ in range(PATIENCE // RETAP_AFTER):
            if point := self.reach(element):
                self.driver.perform([move_to(*point), DOWN, UP])
            if poll(answered, RETAP_AFTER):
                return
        raise AssertionError(f"no answer to taps on {element}")

    def drag(self, from_element, to_element):
        """Either may also be a point. The goal is looked for once the drag is under way."""
        x0, y0 = self._point(from_element)
        self.driver.perform([move_to(x0, y0), DOWN, move_to(x0, y0 - 8), move_to(x0, y0 - 16)])
        y0 -= 16
        if isinstance(to_element, str):
            self.still(to_element)
        x1, y1 = self._point(to_element)
        path = [move_to(x0 + (x1 - x0) * n / 8, y0 + (y1 - y0) * n / 8) for n in range(1, 9)]
        self.driver.perform(path)
        time.sleep(0.1)  # a drop, not a fling
        self.driver.perform([UP])

    def _point(self, target):
        return wait_for(lambda: self.reach(target)) if isinstance(target, str) else target
