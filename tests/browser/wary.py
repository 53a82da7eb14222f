"""Buttons that take no tap in a page's first moment."""

IS_HIT_AT = """(button, time) => {
    button.scrollIntoView({ block: "center" });
    for (const each of button.getAnimations()) each.currentTime = time;
    const { x, y, width, height } = button.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === button;
}"""


def assert_wary(table, path, *names):
    """The page's animations stand still, so the machine's speed does not matter."""
    cdp = table.page.context.new_cdp_session(table.page)
    cdp.send("Animation.enable")
    cdp.send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.page.goto(path)
    for name in names:
        hits = [table.button(name).evaluate(IS_HIT_AT, time) for time in (400, 1500)]
        assert hits == [False, True], name
