import pytest
from playwright.sync_api import expect

from tests.browser.fingers import drag, touch
from tests.browser.table import MOTION, PHONE, inside, middle
from tests.positions import can_place, crowded, far_apart, find, mellem_move, widest_spread

pytestmark = pytest.mark.one_database

FIRST_TILE = "#bord .tile"


@pytest.mark.parametrize("move", [drag, lambda table, *stroke: touch(table, stroke)])
def test_a_drag_from_a_slot_moves_the_table_and_places_nothing(visit, move):
    current = find(can_place)
    table = visit(current, has_touch=True)
    table.tap(table.fitting)
    before = table.box(FIRST_TILE)
    x, y = middle(table.slots.first.bounding_box())
    move(table, (x, y), (x + 40, y - 30))
    after = table.box(FIRST_TILE)
    assert (after["x"], after["y"]) == pytest.approx((before["x"] + 40, before["y"] - 30), abs=1)
    assert table.saved().moves == current.moves

    with table.swap():
        table.slots.first.tap()
    assert table.saved().moves != current.moves


def test_pinch_ctrl_wheel_and_buttons_zoom_and_a_plain_wheel_does_not(visit):
    table = visit(find(crowded), has_touch=True)
    x, y = middle(table.box("#bord"))
    widths = [table.box(FIRST_TILE)["width"]]

    def growth():
        table.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        widths.append(table.box(FIRST_TILE)["width"])
        return widths[-1] / widths[-2]

    touch(table, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert growth() == pytest.approx(2, rel=0.05)
    table.zoom("Zoom ud")
    assert growth() < 0.8
    table.zoom("Zoom ind")
    assert growth() > 1.2
    table.page.mouse.move(x, y)
    table.page.keyboard.down("Control")
    table.page.mouse.wheel(0, -100)
    table.page.keyboard.up("Control")
    assert growth() > 1.2

    table.page.mouse.wheel(0, 200)
    table.page.wait_for_function("() => scrollY > 0")
    assert growth() == pytest.approx(1, abs=0.001)


def test_a_finger_outside_the_table_scrolls_the_page(visit):
    table = visit(find(can_place), has_touch=True)
    x, y = middle(table.box(".prompt"))
    touch(table, ((x, y), (x, y - 200)))
    assert table.page.wait_for_function("() => scrollY").json_value() > 0


AS_ON_ANDROID = """() => {
    const { focus } = HTMLElement.prototype;
    HTMLElement.prototype.focus = function () { focus.call(this); this.scrollIntoView(); };
}"""


def test_a_swap_leaves_a_scrolled_page_where_it_is_though_prevent_scroll_is_ignored(visit):
    table = visit(find(can_place))
    table.page.evaluate(AS_ON_ANDROID)
    table.page.evaluate("scrollTo(0, 120)")
    with table.swap():
        table.page.mouse.click(*middle(table.fitting.first.bounding_box()))
    table.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert table.page.evaluate("scrollY") == 120


def test_midt_fits_every_tile_and_slot(visit):
    current = find(crowded)
    table = visit(current)
    table.tap(table.tile(widest_spread(current)))
    expect(table.button("Midt")).to_be_hidden()
    drag(table, (100, 200), (300, 350))
    table.button("Midt").click()
    expect(table.button("Midt")).to_be_hidden()
    board = table.box("#bord")
    parts = table.page.locator("#bord .tile, #bord .spot").all()
    assert len(parts) > 50
    assert all(inside(part.bounding_box(), board) for part in parts)


def test_a_view_that_the_player_has_set_stays_put_through_swaps(visit):
    current = find(can_place)
    table = visit(current, off=["teaches"])
    table.zoom("Zoom ud")
    drag(table, (100, 200), (120, 220))
    before = table.box(FIRST_TILE)
    table.place(mellem_move(current))
    assert table.box(FIRST_TILE) == pytest.approx(before, abs=0.6)


def test_the_camera_glides_to_the_slots_without_a_jump(visit):
    table = visit(current := find(crowded), **MOTION)
    table.stop_time()
    table.page.locator("#centre").dispatch_event("click")
    table.wait(500)
    widths = [table.box(FIRST_TILE)["width"]]
    with table.swap():
        table.tile(widest_spread(current)).dispatch_event("click")
    for _ in range(10):
        widths.append(table.box(FIRST_TILE)["width"])
        table.wait(24)
    assert widths[1] == pytest.approx(widths[0], abs=0.1)
    assert widths[1:] == sorted(widths[1:])
    assert len(set(widths)) > 5


def test_on_a_crowded_phone_each_slot_is_tappable_or_a_marker_leads_to_it(visit):
    current = find(far_apart)
    table = visit(current)
    table.tap(table.tile(widest_spread(current)))

    def in_view():
        boxes = [slot.bounding_box() for slot in table.slots.all()]
        assert min(box["width"] for box in boxes) >= 44
        return {index for index, box in enumerate(boxes) if inside(box, table.box("#bord"))}

    first = in_view()
    assert 0 < len(first) < table.slots.count()
    table.page.locator(".marker:visible").first.click()
    assert in_view() - first


@pytest.mark.parametrize("size", [PHONE, (1024, 768)])
def test_a_hand_of_26_is_usable_with_the_fitting_tiles_in_sight(visit, size):
    current = find(lambda view: view.hand.bit_count() == 26 and view.placements(), start=42954)
    table = visit(current, size=size)
    expect(table.page.locator(".piece")).to_have_count(26)
    assert table.box(".piece")["width"] >= 44
    for tile in table.fitting.all():
        expect(tile).to_be_in_viewport(ratio=1)
    last = table.page.locator(".piece").last
    table.tap(last)
    expect(last).to_be_in_viewport(ratio=0.9)
