"""Lessons, names, the hand and the table stay in sight on a phone, also with large text."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.tiles import members
from games.models import Player, Seat
from games.words.descriptions import misfit
from games.words.prompts import IDEAS
from tests.browser.fingers import drag, touch
from tests.browser.table import LANDSCAPE, MOTION, PHONE, become, inside, middle
from tests.pad.helpers import start_pad, tap
from tests.positions import can_go_out, can_place, crowded, find, mellem_move, must_draw
from tests.saved import Visitor, store_seats

pytestmark = pytest.mark.one_database

NAMES = ["Mormor", "Frederikke", "Computer 2", "Morfar", "Computer 3"]
LONG_NAMES = ["Bedstemor Inger", "Bedstemor Karen", "Bedstefar Holger"]

# The parts that are hidden, cut short, or not wholly in the window.
NOT_WHOLE = """(parts) => parts.filter((part) => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    const isCut = part.scrollWidth > part.clientWidth + 1
        || part.scrollHeight > part.clientHeight + 6;
    const isOutside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return width < 2 || isOutside || (isCut && !part.matches("#bord, .hand"));
}).map((part) => part.id || part.className || part.textContent)"""


def not_whole(page, selector):
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(NOT_WHOLE)


def set_text(page, percent):
    sizes = {"fontSizes": {"standard": round(16 * percent / 100)}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    page.reload()


def among(visit, current, names, **options):
    """A table against computers with these names."""
    visitor, table = Visitor().as_guest(), visit(**options)
    others = [Seat(level="mellem", name=name) for name in names]
    table.game = store_seats([Seat(player=visitor.player), *others], current)
    become(table.page, visitor)
    table.page.goto(table.game.get_absolute_url())
    return table


def can_make_a_shape(view):
    return len(view.table.tiles) > 20 and any(
        view.bonus(each).is_shape for each in view.placements()
    )


def has_a_misfit(view):
    return can_place(view) and bool(view.hand & ~view.table.fitting())


def has_yet_to_move(view):
    return bool(view.events) and all(event.seat for event in view.events)


@pytest.mark.parametrize("text", [100, 200])
@pytest.mark.parametrize(("size", "players"), [(PHONE, 4), (PHONE, 6), (LANDSCAPE, 4)])
def test_each_lesson_is_whole_and_leaves_tip_on_the_screen(visit, size, players, text):
    ideas, shown = {*IDEAS, "sound"}, set()
    for wanted in (can_make_a_shape, must_draw, has_yet_to_move, has_a_misfit):
        table = among(visit, find(wanted, players), NAMES[: players - 1], size=size)
        set_text(page := table.page, text)
        for idea in sorted(ideas - shown):
            Player.objects.update(teaches=True, taught=dict.fromkeys(ideas - {idea}))
            page.reload()
            if page.locator(".primer").count():
                assert not_whole(page, ".top, .primer, .prompt, #bord, .hand, #tip") == [], idea
                shown.add(idea)
    assert len(shown) >= len(ideas) - 1  # The shape is a bridge or a hexagon.


def holds_a_mirror_image(view):
    return must_draw(view) and mirror_image(view) is not None


def mirror_image(view):
    return next((t for t in members(view.hand) if "spejlvendt" in misfit(view, t).reason), None)


@pytest.mark.parametrize("text", [115, 200])
@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_the_longest_lesson_and_the_longest_reason_fit_together(visit, size, text):
    table = visit(current := find(holds_a_mirror_image, 4), size=size)
    set_text(table.page, text)
    table.tap(table.tile(mirror_image(current.view())))
    assert not_whole(table.page, ".top, .primer, .prompt, #bord, .hand, #tip") == []


def test_a_notice_does_not_hide_a_lesson_that_will_count_as_taught(visit):
    table = visit(find(can_place))
    set_text(table.page, 200)
    table.page.goto("/spil/0/")
    assert not_whole(table.page, ".notice, .primer, #tip") == []


def test_a_win_has_no_lesson(visit):
    table = visit(current := find(can_go_out, carried=[500, 0]))
    table.place(mellem_move(current))
    expect(table.page.locator(".victory")).to_be_visible()
    expect(table.page.locator(".primer")).to_have_count(0)


@pytest.mark.parametrize("text", [130, 160, 200])
def test_sideways_the_table_and_the_hand_are_on_screen_together(visit, text):
    table = among(visit, current := find(can_go_out, 4), NAMES[:3], size=LANDSCAPE)
    set_text(page := table.page, text)
    for control in (table.fitting, table.slot(mellem_move(current))):
        assert not_whole(page, "#bord, .hand, .prompt, .actions, .seat b") == []
        assert table.box("#bord")["height"] > 150
        table.tap(control)
    assert not_whole(page, "#bord, .sheet") == []
    page.goto("/opgaver/")
    page.get_by_role("link", name="Start").click()
    assert not_whole(page, "#bord, .hand, .prompt") == []


def fits_last(size):
    def wanted(view):
        tiles = {each.tile for each in view.placements()}
        return view.hand.bit_count() == size and tiles == {view.hand.bit_length() - 1}

    return wanted


@pytest.mark.parametrize("tiles", [11, 12, 14])
def test_with_store_brikker_a_tile_that_fits_is_in_sight(visit, tiles):
    current = find(lambda view: fits_last(tiles)(view) and view.just_drawn is None)
    for size, scripted in [(PHONE, False), (LANDSCAPE, True), ((900, 600), True)]:
        options = {"size": size, "java_script_enabled": scripted}
        table = visit(current, on=["big_tiles"], off=["picks_up"], **options)
        assert inside(table.fitting.bounding_box(), table.box(".hand")), size


def test_dragging_a_tile_that_does_not_fit_says_why_and_scrolls_nothing(visit):
    table = visit(find(must_draw), has_touch=True, is_mobile=True)
    start = middle(table.box(".piece.stuck"))
    touch(table, (start, middle(table.box("#bord"))))
    assert table.page.evaluate("scrollY") == 0
    expect(table.prompt).to_contain_text(re.compile("åbne kanter|ved krydset"))


def test_fortryd_stays_after_a_pan(visit):
    current = find(lambda view: must_draw(view) and len(view.events) > 4)
    table = visit(current, off=["draws_on", "teaches"])
    x, y = middle(table.box("#bord"))
    drag(table, (x, y), (x + 40, y))
    assert not_whole(table.page, "#centre, #undo, #tip, #draw") == []


# The middle of each edge that a face lies on or beside, and that has a tile on one side only.
COVERED_EDGES = """() => {
    const middleOf = (part) => {
        const { x, y, width, height } = part.getBBox();
        return [x + width / 2, y + height / 2];
    };
    const tiles = [...document.querySelectorAll("#bord .tile")].map((tile) => {
        const { e, f } = tile.transform.baseVal[0].matrix;
        return [e, f, middleOf(tile.firstChild)[1] < 0 ? 1 : -1];
    });
    const near = ([x, y], [u, v], reach) => Math.hypot(x - u, y - v) < reach;
    const edges = tiles.flatMap(([x, y, up]) =>
        [[x, y + 29 * up], [x - 25, y - 14.5 * up], [x + 25, y - 14.5 * up]]);
    const open = edges.filter((edge) => edges.filter((each) => near(each, edge, 4)).length < 2);
    const faces = [...document.querySelectorAll("#bord .badge")].map(middleOf);
    return [faces.length, open.filter((edge) => faces.some((face) => near(face, edge, 25)))];
}"""


def follows_the_opening(view):
    return len(view.events) == 1


@pytest.mark.parametrize(("wanted", "players"), [(follows_the_opening, 2), (crowded, 4)])
def test_a_face_on_the_table_covers_no_open_edge(visit, wanted, players):
    page = visit(find(wanted, players)).page
    assert page.evaluate(COVERED_EDGES) == [players - 1, []]


def goes_out_of_a_large_table(view):
    return can_go_out(view) and len(view.table.tiles) > 45


@pytest.mark.parametrize("options", [{}, MOTION, {"java_script_enabled": False}])
def test_a_finished_table_lies_whole_above_the_result(visit, options):
    table = visit(current := find(goes_out_of_a_large_table), on=["big_tiles"], **options)
    page, move = table.page, mellem_move(current)
    if table.scripted:
        table.zoom("Zoom ud")
    table.place_unseen(move)
    expect(page.locator(".result")).to_be_visible()
    assert table.box("#bord")["height"] >= 160
    for tile in page.locator("#bord .tile .face").all():
        expect(tile).to_be_in_viewport(ratio=0.99)


OVERLAPS = """(seats) => seats.some((seat) => {
    const [score, rack] = [...seat.querySelectorAll("strong, .rack i")].map(
        (part) => part.getBoundingClientRect());
    return score.right > rack.left + 1 && score.bottom > rack.bottom - 2;
})"""


@pytest.mark.parametrize("text", [100, 200])
@pytest.mark.parametrize("names", [NAMES[:3], NAMES, LONG_NAMES, LONG_NAMES[:1]])
def test_no_name_is_cut_at_the_table_or_in_the_result(visit, names, text):
    table = among(visit, current := find(can_go_out, len(names) + 1), names)
    set_text(page := table.page, text)
    assert not_whole(page, ".seat :is(b, strong, .rack), #tip") == []
    assert not page.locator(".seat").evaluate_all(OVERLAPS)
    table.place(mellem_move(current))
    for name in page.locator(".finishers b").all():
        name.scroll_into_view_if_needed()
        assert name.evaluate(f"(name) => ({NOT_WHOLE})([name])") == []


@pytest.mark.parametrize("text", [100, 200])
def test_no_name_is_cut_on_the_pad(visit, text):
    visitor, page = Visitor().as_guest(), visit().page
    pad = start_pad(visitor, ["Mormor", "Morfar", "Frederikke", *LONG_NAMES])
    tap(visitor, pad, "turn 0")
    become(page, visitor)
    page.goto(pad.get_absolute_url())
    set_text(page, text)
    assert not_whole(page, ".scorers b") == []
    assert text > 100 or not_whole(page, "#undo") == []


SAY = """(seat) => seat.insertAdjacentHTML(
    "beforeend", '<q class="said" data-who="Karla">Sikke en flot bro, du lavede!</q>')"""


@pytest.mark.parametrize("text", [100, 200])
@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_a_bubble_holds_six_words_and_covers_no_table(visit, size, text):
    table = visit(find(can_place, 4), size=size)
    set_text(table.page, text)
    board = table.box("#bord")
    table.page.locator(".seat").last.evaluate(SAY)
    said = table.box(".said:not(.passed)")
    assert not_whole(table.page, ".said:not(.passed)") == []
    assert table.box("#bord") == board
    assert said["y"] + said["height"] <= board["y"] + 1 or said["x"] >= board["width"]
