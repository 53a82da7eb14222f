import pytest
from playwright.sync_api import expect

from games.display.geometry import bounds
from tests.browser.table import inside, middle
from tests.positions import can_place, crowded, find, mellem_move

pytestmark = pytest.mark.one_database

FIRST_TILE = "#bord .tile"


def choose_widest_spread(table, current):
    placements = current.view().placements()

    def spread(tile):
        return max(bounds(p.cell for p in placements if p.tile == tile)[2:])

    table.tap(table.tile(max((p.tile for p in placements), key=spread)))


def touch(table, *strokes):
    """Fingers that each move from one point to another."""
    session = table.page.context.new_cdp_session(table.page)

    def send(kind, share):
        points = [
            {"x": x0 + (x1 - x0) * share, "y": y0 + (y1 - y0) * share, "id": finger}
            for finger, ((x0, y0), (x1, y1)) in enumerate(strokes)
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", 0)
    for step in range(1, 9):
        send("touchMove", step / 8)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(table, start, end):
    table.page.mouse.move(*start)
    table.page.mouse.down()
    table.page.mouse.move(*end, steps=5)
    table.page.mouse.up()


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
    table.button("Zoom ud").click()
    assert growth() < 0.8
    table.button("Zoom ind").click()
    assert growth() > 1.2
    table.page.mouse.move(x, y)
    table.page.keyboard.down("Control")
    table.page.mouse.wheel(0, -100)
    table.page.keyboard.up("Control")
    assert growth() > 1.2

    table.page.mouse.wheel(0, 200)
    table.page.wait_for_function("() => scrollY > 0")
    assert growth() == pytest.approx(1)


def test_a_finger_outside_the_table_scrolls_the_page(visit):
    table = visit(find(can_place), has_touch=True)
    x, y = middle(table.box(".hand"))
    touch(table, ((x, y), (x, y - 200)))
    assert table.page.wait_for_function("() => scrollY").json_value() > 0


def test_a_swap_leaves_a_scrolled_page_where_it_is(visit):
    table = visit(find(can_place))
    table.page.evaluate("scrollTo(0, 120)")
    with table.swap():
        table.page.mouse.click(*middle(table.fitting.first.bounding_box()))
    table.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert table.page.evaluate("scrollY") == 120


def test_midt_fits_every_tile_and_slot(visit):
    current = find(crowded)
    table = visit(current)
    choose_widest_spread(table, current)
    drag(table, (100, 200), (300, 350))
    table.button("Midt").click()
    board = table.box("#bord")
    parts = table.page.locator("#bord .tile, #bord .spot").all()
    assert len(parts) > 50
    assert all(inside(part.bounding_box(), board) for part in parts)


def test_a_view_that_the_player_has_set_stays_put_through_swaps(visit):
    current = find(can_place)
    table = visit(current)
    table.button("Zoom ud").click()
    drag(table, (100, 200), (120, 220))
    before = table.box(FIRST_TILE)
    table.place(mellem_move(current))
    assert table.box(FIRST_TILE) == pytest.approx(before, abs=0.6)


TRACK = """() => new Promise(done => {
    const width = () => document.querySelector('#bord .tile').getBoundingClientRect().width;
    const seen = [width()];
    const watch = () => {
        seen.push(width());
        seen.length < 40 ? requestAnimationFrame(watch) : done(seen);
    };
    document.getElementById('game').addEventListener('htmx:afterSettle', watch, {once: true});
    document.querySelector('.piece.fits').click();
})"""


def test_the_camera_glides_to_the_slots_without_a_jump(visit):
    widths = visit(find(crowded), reduced_motion="no-preference").page.evaluate(TRACK)
    assert widths[1] == pytest.approx(widths[0], abs=0.1)
    assert widths == sorted(widths)
    assert len(set(widths)) > 2


def test_on_a_crowded_phone_each_slot_is_tappable_or_a_marker_leads_to_it(visit):
    def far_apart(view):
        placements = view.placements()
        spans = (bounds(q.cell for q in placements if q.tile == p.tile) for p in placements)
        return crowded(view) and any(span.width > 750 for span in spans)

    current = find(far_apart)
    table = visit(current)
    choose_widest_spread(table, current)

    def in_view():
        boxes = [slot.bounding_box() for slot in table.slots.all()]
        assert min(box["width"] for box in boxes) >= 44
        return {index for index, box in enumerate(boxes) if inside(box, table.box("#bord"))}

    first = in_view()
    assert 0 < len(first) < table.slots.count()
    table.page.locator(".marker:visible").first.click()
    assert in_view() - first


def test_a_hand_of_26_is_usable_with_the_fitting_tiles_in_sight(visit):
    current = find(lambda view: view.hand.bit_count() == 26 and view.placements(), start=42954)
    table = visit(current)
    expect(table.page.locator(".piece")).to_have_count(26)
    assert table.box(".piece")["width"] >= 44
    for tile in table.fitting.all():
        expect(tile).to_be_in_viewport(ratio=1)
    last = table.page.locator(".piece").last
    table.tap(last)
    expect(last).to_be_in_viewport(ratio=0.9)
