"""A mouse and fingers, moved by hand."""


class Mouse:
    def __init__(self, page):
        self.mouse = page.mouse

    def down(self, point):
        self.mouse.move(*point)
        self.mouse.down()

    def move(self, point):
        self.mouse.move(*point, steps=5)

    def up(self):
        self.mouse.up()


class Fingers:
    """Each method takes a point for each finger."""

    def __init__(self, page):
        self.session, self.points = page.context.new_cdp_session(page), ()

    def down(self, *points):
        self._send("touchStart", points)

    def move(self, *goals, steps=8):
        strokes = list(zip(self.points, goals, strict=True))
        for share in (step / steps for step in range(1, steps + 1)):
            between = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in strokes]
            self._send("touchMove", between)

    def up(self):
        self._send("touchEnd", ())

    def _send(self, kind, points):
        self.points = points
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def touch(table, *strokes):
    """Fingers that each move from one point to another."""
    fingers = Fingers(table.page)
    fingers.down(*(start for start, _ in strokes))
    fingers.move(*(end for _, end in strokes))
    fingers.up()


def drag(table, start, end):
    mouse = Mouse(table.page)
    mouse.down(start)
    mouse.move(end)
    mouse.up()
