"""What the eyes need: large enough numerals, nothing covered, and room for large text."""

import pytest
from playwright.sync_api import expect

from games.models import Player
from tests.browser.table import DESKTOP, LANDSCAPE, PHONE, TABLET
from tests.positions import can_go_out, crowded, find

pytestmark = pytest.mark.one_database

SMALLEST_NUMERAL = """() => Math.min(...[...document.querySelectorAll("#screen .tile text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""

# The lit slots and the last move that are on the board, and the scores, with whatever covers them.
COVERED = """() => {
    const board = document.getElementById("bord");
    const last = [...board.querySelectorAll("[data-move] > .tile")].slice(-1);
    const scores = document.querySelectorAll(".seat strong");
    return [...board.querySelectorAll(".spot"), ...last, ...scores]
        .flatMap((part) => {
            (board.contains(part) ? board : part).scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = part.getBoundingClientRect();
            const [across, down] = [x + width / 2, y + height / 2];
            const { left, right, top, bottom } = board.getBoundingClientRect();
            const isCropped = across < left || across > right || down < top || down > bottom;
            if (board.contains(part) && isCropped) return [];
            const above = document.elementFromPoint(across, down);
            return part.contains(above) ? [] : [above?.outerHTML.slice(0, 80)];
        });
}"""


def double_the_text(page):
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.reload()
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, TABLET, TABLET[::-1], DESKTOP])
def test_a_crowded_table_is_legible_uncovered_and_on_one_screen(visit, size):
    table = visit(find(crowded, players=4), size=size, path="/spil/0/")
    page = table.page
    for _ in range(2):  # with a notice, and then with a tile chosen
        assert page.evaluate(SMALLEST_NUMERAL) >= 12
        assert page.evaluate(COVERED) == []
        table.tap(table.fitting)
    expect(page.locator(".actions")).to_be_in_viewport(ratio=0.99)
    page.context.set_offline(True)
    table.button("Tip").click()
    expect(page.locator("#trouble")).to_be_visible()
    assert page.evaluate(COVERED) == []


def test_store_brikker_are_large_and_black(visit):
    table = visit(find(crowded))
    Player.objects.update(big_tiles=True)
    table.tap(table.fitting)
    assert table.page.evaluate(SMALLEST_NUMERAL) >= 20
    expect(table.page.locator("#bord .tile .n1").first).to_have_css("fill", "rgb(0, 0, 0)")


def test_with_the_text_doubled_nothing_overflows_and_a_round_can_be_ended(visit):
    table = visit(find(can_go_out, players=4, carried=[399, 0, 0, 0]))
    page = table.page
    double_the_text(page)
    for control in ("Indstillinger", "Tilbage til spillet", table.fitting, table.slots, "Ny kamp"):
        table.tap(control)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert page.evaluate(COVERED) == []
    assert table.saved().end
    for path in ("/regler/", "/sammen/", "/statistik/", "/dagens-runde/", "/saadan-spiller-du/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], path


def test_a_forced_dark_mode_leaves_the_hands_numerals_alone(visit):
    page = visit(find(crowded)).page

    def numeral():
        return page.locator(".piece.stuck text").first.screenshot()

    page.evaluate("""() => document.querySelectorAll(".stuck .face").forEach(
        (face) => face.setAttribute("transform", "scale(3)"))""")  # nothing but ivory behind it
    before = numeral()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert numeral() == before
