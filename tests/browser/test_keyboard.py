import re

import pytest
from playwright.sync_api import expect

from games.engine import DRAW, PASS
from games.play.selection import slot_id
from tests.browser.table import inside
from tests.positions import can_place, crowded, find, mellem_move, must_draw, must_pass

pytestmark = pytest.mark.one_database


def test_a_round_by_keyboard_alone_never_loses_the_focus(visit):
    table = visit(find(lambda view: len(view.events) == 1))
    table.page.keyboard.press("ArrowRight")
    while not table.page.locator(".sheet").count():
        if table.page.locator("#draw:enabled").count():
            table.press("t")
        else:
            table.press("Enter")
            table.page.keyboard.press("Tab")
            assert table.focused.get_attribute("aria-label").startswith("Plads")
            assert inside(table.focused.bounding_box(), table.box("#bord"))
            table.press("Enter")
        expect(table.page.locator("#screen :focus-visible")).to_be_in_viewport()
    assert table.saved().end


def test_arrows_walk_the_whole_hand_and_keep_it_in_view(visit):
    current = find(lambda view: view.hand.bit_count() > 20)
    table, reached = visit(current), set()
    for _ in range(current.view().hand.bit_count()):
        table.page.keyboard.press("ArrowRight")
        expect(table.focused).to_be_in_viewport(ratio=0.9)
        reached.add(table.focused.get_attribute("id"))
    assert len(reached) == current.view().hand.bit_count()


def test_tab_and_shift_tab_walk_the_slots_and_escape_clears(visit):
    current = find(crowded)
    tiles = [placement.tile for placement in current.view().placements()]
    table = visit(current)
    table.tile(max(tiles, key=tiles.count)).focus()
    table.press("Enter")
    for key, index in [("Tab", 0), ("Tab", 1), ("Shift+Tab", 0)]:
        table.page.keyboard.press(key)
        expect(table.slots.nth(index)).to_be_focused()
        expect(table.focused.locator(".slot > *").first).to_have_css("stroke", "rgb(8, 32, 26)")
    table.press("Escape")
    expect(table.slots).to_have_count(0)
    expect(table.page.locator(".piece:focus")).to_have_count(1)


def test_t_draws_or_passes_with_caps_lock_and_both_undo_keys_work(visit):
    for position, action, undo in [(must_draw, DRAW, "Control+z"), (must_pass, PASS, "Meta+z")]:
        current = find(position)
        table = visit(current)
        table.press("T")
        assert table.saved().moves[len(current.moves)] == action
        table.press(undo)
        assert table.saved().moves == current.moves


def test_d_turns_and_question_mark_lists_the_keys(visit):
    table = visit(find(can_place))
    table.tap(table.fitting)
    table.press("d")
    assert table.page.locator("#turn").get_attribute("value").endswith("~2")
    table.press("?")
    expect(table.page.get_by_role("heading", name="Taster")).to_be_focused()
    table.press("Escape")
    expect(table.fitting.first).to_be_focused()


TAKES_KEY = """([selector, init]) => !document.querySelector(selector).dispatchEvent(
    new KeyboardEvent('keydown', {bubbles: true, cancelable: true, ...init}))"""


def test_letter_keys_leave_shortcuts_and_text_fields_alone_and_can_be_turned_off(visit):
    table = visit(find(must_draw))
    table.page.evaluate(
        "document.getElementById('game').append(document.createElement('textarea'))"
    )

    def takes(selector="body", **init):
        return table.page.evaluate(TAKES_KEY, [selector, init])

    assert takes(key="t")
    assert not any(takes(key="t", **{held: True}) for held in ("ctrlKey", "metaKey", "altKey"))
    assert not takes("textarea", key="t")
    assert not takes("textarea", key="z", ctrlKey=True)

    table.flip("Bogstavtaster")
    assert not takes(key="t")


def test_find_selv_gives_nothing_away_and_a_wrong_try_is_free_and_explained(visit):
    table = visit(current := find(can_place), on=["finds_self"])
    page, move, view = table.page, mellem_move(current), current.view()
    fitting = {each.cell for each in view.placements() if each.tile == move.tile}

    def try_slot(cell):
        for _ in view.table.slots:
            if table.focused.get_attribute("id") != slot_id(cell):
                page.keyboard.press("ArrowRight")
        expect(page.locator(f"#{slot_id(cell)}")).to_be_focused()
        assert inside(table.focused.bounding_box(), table.box("#bord"))
        table.press("Enter")

    table.tile(move.tile).focus()
    table.press("Enter")
    expect(page.locator(".fits, .stuck, #bord .slot")).to_have_count(0)
    expect(table.slots).to_have_count(len(view.table.slots))
    page.keyboard.press("Tab")
    try_slot(min(set(view.table.slots) - fitting))
    expect(page.locator("#announcer")).to_contain_text(re.compile("Hjørnet|spejlvendt"))
    assert table.saved().moves == current.moves
    try_slot(move.cell)
    assert table.saved().moves[len(current.moves)] == move


def test_the_focus_shows_after_a_click_and_then_an_arrow(visit):
    table = visit(find(can_place))
    table.tap(table.fitting)
    table.page.keyboard.press("ArrowRight")
    expect(table.page.locator(".by-keys .piece:focus")).not_to_have_css("outline-style", "none")


def test_an_answer_waits_while_space_is_held_on_a_button(visit):
    table = visit(find(can_place))
    page, line = table.page, table.hold_requests()
    page.locator(".piece.stuck").first.press("Enter")
    page.locator("#settings").focus()
    page.keyboard.down("Shift")
    page.keyboard.down("Space")
    page.keyboard.up("Shift")  # Another key's release must not end the hold.
    page.wait_for_timeout(200)
    page.evaluate("addEventListener('htmx:afterRequest', () => (window.isAnswered = true))")
    line.open()
    page.wait_for_function("() => window.isAnswered")
    page.keyboard.up("Space")
    expect(page.locator(".sheet")).to_be_visible()
