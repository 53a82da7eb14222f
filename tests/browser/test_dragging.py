import pytest
from playwright.sync_api import expect

from games.display.svg import sixths_to_fit
from tests.browser.fingers import Fingers, Mouse, touch
from tests.browser.table import MOTION, middle
from tests.positions import can_place, find, mellem_move, must_draw

pytestmark = pytest.mark.one_database

TURN = "(ghost) => parseInt(ghost.style.getPropertyValue('--turn'))"


def must_be_turned(view):
    return can_place(view) and all(sixths_to_fit(each) for each in view.placements())


def lift(table, hand, tile):
    """Take a tile up, and wait for the camera."""
    x, y = middle(table.tile(tile).bounding_box())
    hand.down((x, y))
    hand.move((x, y - 30))
    expect(table.page.locator(".flying .ghost")).to_be_visible()
    table.slots.first.element_handle().wait_for_element_state("stable")


@pytest.mark.parametrize("pointer", [Mouse, Fingers])
def test_a_dragged_tile_turns_snaps_and_is_laid(visit, pointer):
    table = visit(current := find(must_be_turned), has_touch=True, **MOTION)
    hand, move, flyer = pointer(table.page), mellem_move(current), table.page.locator(".flying")
    lift(table, hand, move.tile)
    slot = table.slot(move).bounding_box()
    x, y = middle(slot)
    hand.move((x + 5, y + 3))

    assert flyer.locator(".ghost").evaluate(TURN) % 360 == 60 * sixths_to_fit(move)
    snapped = flyer.bounding_box()
    assert (snapped["x"], snapped["width"]) == pytest.approx((slot["x"], slot["width"]), abs=1)
    assert table.saved().moves == current.moves
    with table.swap():
        hand.up()
    assert table.saved().moves[len(current.moves)] == move
    assert table.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("pointer", [Mouse, Fingers])
def test_a_tile_let_go_elsewhere_slides_back_and_can_be_tapped_in(visit, pointer):
    table = visit(current := find(can_place), has_touch=True, **MOTION)
    hand, move = pointer(table.page), mellem_move(current)
    lift(table, hand, move.tile)
    hand.move(middle(table.box(".seats")))
    with table.swap():
        hand.up()
    expect(table.page.locator(".flying, .away")).to_have_count(0)
    expect(table.tile(move.tile)).to_have_attribute("aria-pressed", "true")
    assert table.saved().moves == current.moves
    with table.swap():
        table.slot(move).tap()
    assert table.saved().moves[len(current.moves)] == move


def test_escape_puts_a_dragged_tile_back(visit):
    table = visit(current := find(can_place))
    mouse, move = Mouse(table.page), mellem_move(current)
    lift(table, mouse, move.tile)
    mouse.move(middle(table.slot(move).bounding_box()))
    presses = table.note_presses()
    with table.swap():
        table.page.keyboard.press("Escape")
        expect(table.page.locator(".flying, .away")).to_have_count(0)
        mouse.up()
    assert not any(each.startswith("slot") for each in presses())
    assert table.saved().moves == current.moves


def test_a_drop_asks_first_when_moves_are_to_be_confirmed(visit):
    table = visit(current := find(can_place), on=["confirm_moves"])
    mouse = Mouse(table.page)
    lift(table, mouse, mellem_move(current).tile)
    mouse.move(middle(table.slots.first.bounding_box()))
    mouse.up()
    expect(table.button("Læg her")).to_be_visible()
    assert table.saved().moves == current.moves


def test_a_finger_scrolls_a_long_hand_and_picks_nothing_up(visit):
    current = find(lambda view: view.hand.bit_count() == 26 and view.placements(), start=42954)
    table = visit(current, has_touch=True)
    x, y = middle(table.page.locator(".piece").nth(9).bounding_box())
    fingers = Fingers(table.page)
    fingers.down((x, y))
    fingers.move((x - 200, y))
    fingers.up()
    table.page.wait_for_function("() => document.querySelector('.hand').scrollLeft > 50")
    expect(table.chosen).to_have_count(0)


def test_a_tile_pushed_sideways_is_no_swipe_to_the_previous_page(visit):
    table = visit(
        find(must_draw), path="/regler/", off=["draws_on"], has_touch=True, is_mobile=True
    )
    table.page.goto("/")
    x, y = middle(table.page.locator(".piece.stuck").first.bounding_box())
    touch(table, ((x, y), (x + 260, y - 30)))
    table.tap("Træk")
    expect(table.page.locator(".piece.new")).to_be_visible()
