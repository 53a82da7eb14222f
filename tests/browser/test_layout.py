"""What the eyes need: large enough numerals, nothing covered, and room for large text."""

import pytest
from playwright.sync_api import expect

from games.engine import PASS
from games.engine.rules import PLAYER_COUNTS
from games.models import Player, Seat
from tests.browser.table import DESKTOP, LANDSCAPE, NEXT_TAP, PHONE, TABLET, become
from tests.positions import can_go_out, crowded, find, mellem_move
from tests.saved import Visitor, store_seats

pytestmark = pytest.mark.one_database

SMALLEST_NUMERAL = """() => Math.min(...[...document.querySelectorAll("#screen .tile text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""

# The lit slots and the last move that are on the board, and the scores, with whatever covers them.
COVERED = """() => {
    const board = document.getElementById("bord");
    const last = [...board.querySelectorAll("[data-move] > .tile")].slice(-1);
    const scores = document.querySelectorAll(".screen:not(.with-sheet) .seat strong");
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
    table = visit(find(crowded, players=4), size=size, path="/spil/0/", off=["teaches"])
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
    table.page.reload()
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


OFF_SCREEN = """() => [...document.querySelectorAll("#bord, .hand, .actions, .prompt, .sheet")]
    .filter((part) => {
        const { top, bottom } = part.getBoundingClientRect();
        return top < 0 || bottom > innerHeight + 1;
    })
    .map((part) => part.className)"""


def test_six_seats_take_no_more_from_the_table_than_four(visit):
    def height(players):
        table = visit(find(lambda view: view.events, players=players))
        return table.box("#bord")["height"]

    assert height(6) >= height(4)


@pytest.mark.parametrize(("players", "on"), [(4, ()), (2, ("teaches", "picks_up", "draws_on"))])
def test_a_whole_match_with_the_text_doubled_needs_no_scrolling(visit, players, on):
    table = visit(find(lambda view: view.events, players=players), on=on)
    page = table.page
    double_the_text(page)
    table.tap("Indstillinger")
    table.press("?")
    expect(page.get_by_role("heading", name="Taster")).to_be_in_viewport()
    table.tap("Tilbage til spillet")
    while (point := page.evaluate(NEXT_TAP)) is not None:
        assert (page.evaluate("scrollY"), page.evaluate(OFF_SCREEN)) == (0, [])
        with table.swap():
            page.mouse.click(*point)
    assert page.evaluate(OFF_SCREEN) == []
    assert max(table.saved().totals) >= 400


# Each word whose letters lie on more than one line, or outside the window.
BROKEN_WORDS = """(root) => [...root.querySelectorAll("th, td")].flatMap((cell) =>
    [...cell.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).flatMap((node) =>
        [...node.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const boxes = range.getClientRects();
            return boxes.length > 1 || boxes[0].right > innerWidth;
        }).map(([word]) => word)))"""
PAS_ON_A_NAME = """() => [...document.querySelectorAll(".passed")].some((mark) => {
    const name = mark.parentElement.querySelector("b").getBoundingClientRect();
    const { right, top } = mark.getBoundingClientRect();
    return right > name.left + 1 && top < name.bottom - 1;
})"""


def goes_out_after_a_pass(view):
    return can_go_out(view) and view.events[-1].move is PASS


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize("players", [4, max(PLAYER_COUNTS)])
def test_the_scoreboard_and_the_ledger_hold_a_full_table(visit, players, doubled):
    current, visitor, table = find(goes_out_after_a_pass, players), Visitor().as_guest(), visit()
    others = [Seat(level="mellem", name="Bedstemor") for _ in range(players - 1)]
    store_seats([Seat(player=visitor.player), *others], current)
    become(page := table.page, visitor)
    double_the_text(page) if doubled else page.reload()
    expect(page.locator(".passed").first).to_be_visible()
    assert not page.evaluate(PAS_ON_A_NAME)
    assert page.evaluate(COVERED) == page.evaluate(OFF_SCREEN) == []
    table.place(mellem_move(current))
    expect(page.locator(".seats")).to_be_hidden()
    page.get_by_text("Se regnskabet").click()
    assert page.locator(".sums").evaluate(BROKEN_WORDS) == []


def test_a_forced_dark_mode_leaves_the_hands_numerals_alone(visit):
    page = visit(find(crowded)).page

    def numeral():
        return page.locator(".piece.stuck text").first.screenshot()

    page.evaluate("""() => document.querySelectorAll(".stuck .face").forEach(
        (face) => face.setAttribute("transform", "scale(3)"))""")  # nothing but ivory behind it
    before = numeral()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert numeral() == before
