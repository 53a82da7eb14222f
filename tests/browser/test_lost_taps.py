"""On a slow line, every tap still counts."""

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.display.svg import sixths_to_fit
from games.engine import DRAW
from games.models import Game
from games.words.notices import Notice
from tests.browser.fingers import Mouse
from tests.browser.table import middle
from tests.positions import can_place, find, mellem_move, opens_with_a_choice, three_draws_ahead

pytestmark = pytest.mark.one_database

CHOICE = """() => [
    document.querySelector(".prompt").textContent,
    document.querySelector("#turn:enabled").value,
    [...document.querySelectorAll(".spot, .piece[aria-pressed=true]")].map((each) => each.value),
]"""
RETURN = "document.dispatchEvent(new Event('visibilitychange'))"


def two_tiles_fit(view):
    return can_place(view) and len({each.tile for each in view.placements()}) > 1


def test_slots_light_and_take_the_tile_before_the_server_answers(visit):
    table = visit(current := find(can_place))
    line, move = table.hold_requests(), mellem_move(current)
    table.tile(move.tile).click()
    expect(table.chosen).not_to_have_css("box-shadow", "none")
    expect(table.slots).to_have_count(sum(p.tile == move.tile for p in current.legal_moves()))
    table.slot(move).click()
    expect(table.slot(move).locator(".ghost")).to_be_visible()
    assert table.slot(move).get_attribute("data-sixths") == str(sixths_to_fit(move))
    assert table.saved().moves == current.moves
    with table.swap():
        line.open()
    assert table.saved().moves[len(current.moves)] == move


def test_a_tile_that_fits_is_chosen_just_as_the_server_would_but_with_no_request(visit):
    table = visit(find(two_tiles_fit))
    line = table.hold_requests()
    table.tap(table.fitting.first)
    table.tap(table.fitting.last)
    shown = table.page.evaluate(CHOICE)
    expect(table.page.locator("#announcer")).to_have_text(shown[0])
    assert line.held == []
    line.open()
    table.page.goto(f"{table.game.get_absolute_url()}?choice={table.chosen.get_attribute('value')}")
    assert table.page.evaluate(CHOICE) == shown


def test_the_last_tile_tapped_is_the_one_chosen(visit):
    table = visit(find(can_place))
    line = table.hold_requests()
    table.page.locator(".piece.stuck").first.click()
    with table.page.expect_event("requestfailed"):
        table.fitting.last.click()
        line.open()
    expect(table.fitting.last).to_have_attribute("aria-pressed", "true")
    expect(table.prompt).to_contain_text(table.chosen.get_attribute("aria-label")[5:10])


def test_a_tile_tapped_while_a_move_is_under_way_is_chosen_after_it(visit):
    table = visit(current := three_draws_ahead(), off=["draws_on"])
    line, tile = table.hold_requests(), table.page.locator(".piece").last
    table.button("Træk").click()
    tile.click()
    wanted = tile.get_attribute("id")
    line.open()
    expect(table.page.locator(".piece.new")).to_be_visible()
    expect(table.chosen).to_have_id(wanted)
    assert table.saved().moves == [*current.moves, DRAW]


def test_a_tap_just_after_returning_to_the_tab_counts(visit):
    table = visit(current := three_draws_ahead(), off=["draws_on"])
    line = table.hold_requests()
    with table.page.expect_request("**if_changed*"):
        table.page.evaluate(RETURN)
    table.button("Træk").click()
    with table.swap():
        line.open()
    assert table.saved().moves == [*current.moves, DRAW]


def test_choosing_a_tile_does_not_keep_an_old_tab_from_catching_up(visit):
    table = visit(current := find(can_place))
    line = table.hold_requests()
    Game.objects.update(version=F("version") + 1)
    with table.page.expect_request("**if_changed*"):
        table.page.evaluate(RETURN)
    table.tile(mellem_move(current).tile).click()
    line.open()
    expect(table.page.locator(".notice")).to_have_text(Notice.STALE.value)


def test_an_answer_that_comes_between_press_and_release_waits(visit):
    table = visit(current := find(can_place))
    line, move, mouse = table.hold_requests(), mellem_move(current), Mouse(table.page)
    table.tile(move.tile).click()
    table.page.evaluate("document.querySelector('#turn').click()")  # Its answer lights the same.
    mouse.down(middle(table.slot(move).bounding_box()))
    with table.page.expect_request_finished():
        line.open()
    with table.swap():
        mouse.up()
    assert table.saved().moves[len(current.moves)] == move


def test_every_quick_press_of_drej_turns(visit):
    table = visit(find(can_place), on=["finds_self"])
    line = table.hold_requests()
    table.button("Brik").first.click()
    for _ in range(3):
        table.button("Drej").click()
    line.open()
    expect(table.chosen).to_have_attribute("data-sixths", "3")


def test_drej_before_the_opening_slot_is_kept_and_so_is_the_preview(visit):
    table = visit(current := find(opens_with_a_choice))
    table.tap(table.fitting)
    table.tap("Drej")
    turned = table.chosen.text_content()
    assert turned != "".join(map(str, current.legal_moves()[0].numbers))
    table.tap(table.slots)
    expect(table.page.locator(".preview")).to_have_text(turned)
    table.tap("Læg her")
    assert "".join(map(str, table.saved().moves[0].numbers)) == turned


def test_drej_keeps_a_preview(visit):
    table = visit(current := find(can_place), on=["confirm_moves"])
    table.tap(table.tile(mellem_move(current).tile))
    table.tap(table.slots)
    move = table.button("Læg her").get_attribute("value")
    table.press("d")
    expect(table.page.locator(".preview")).to_be_visible()
    expect(table.button("Læg her")).to_have_attribute("value", move)


def test_drej_keeps_a_tips_reason(visit):
    table = visit(find(can_place))
    table.tap("Tip")
    reason = table.prompt.text_content()
    table.press("d")
    assert reason.startswith("Tip:")
    expect(table.prompt).to_have_text(reason)
