from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.table import DESKTOP, MOTION, PHONE, violations
from tests.positions import (
    can_close_hexagon,
    can_go_out,
    can_place,
    crowded,
    far_apart,
    find,
    mellem_move,
    must_pass,
    opens_with_a_choice,
    three_draws_ahead,
    widest_spread,
)

pytestmark = pytest.mark.one_database

# Axe needs short timers of its own, so time cannot be stopped altogether.
ENDLESS_PAUSES = """() => {
    const set = setTimeout;
    window.setTimeout = (callback, delay) => (delay >= 200 ? 0 : set(callback, delay));
}"""


def test_moves_are_announced_in_a_live_region_that_outlives_the_swap(visit):
    current = find(can_place)
    table = visit(current)
    region = table.page.query_selector('[aria-live="polite"]')
    table.place(mellem_move(current))
    assert region.evaluate("region => region.isConnected")
    said = region.text_content()
    assert said.startswith("Du lagde")
    assert "Ida " in said
    assert "Din tur" in said


def test_the_open_edges_can_be_read(visit):
    table = visit(find(can_place))
    table.tap("Indstillinger")
    table.tap("Åbne kanter")
    expect(table.page.locator(".sheet li").first).to_contain_text("og et valgfrit tal")


def states(visit):
    """Each state of the game, by name."""
    yield "welcome", visit()

    table = visit(current := find(opens_with_a_choice))
    yield "empty table", table
    table.place(mellem_move(current))
    yield "preview", table

    table = visit(current := find(can_close_hexagon, players=4))
    table.tap(table.tile(mellem_move(current).tile))
    yield "slots", table
    table.tap(table.slot(mellem_move(current)))
    yield "celebration", table
    for sheet in ("Forløb", "Åbne kanter", "Taster"):
        table.tap("Indstillinger")
        table.tap(sheet)
        yield sheet, table
    table.tap("Indstillinger")
    yield "settings", table

    table = visit(find(crowded))
    table.tap(table.fitting)
    yield "crowded", table
    table.from_the_dots("Ny kamp")
    yield "new match", table

    table = visit(find(lambda v: must_pass(v) and v.hand.bit_count() > 14), path="/spil/0/")
    yield "big hand, pass and notice", table
    table.page.context.set_offline(True)
    table.button("Pas").click()
    expect(table.page.locator("#trouble")).to_be_visible()
    yield "offline", table

    table = visit(current := find(far_apart))
    table.tap(table.tile(widest_spread(current)))
    table.zoom(*["Zoom ind"] * 3)
    expect(table.page.locator(".marker").first).to_be_visible()
    yield "markers", table
    table.from_the_dots("Ny kamp")
    with table.page.expect_navigation():
        table.button("Opgiv og spil").click()
    expect(table.button("Hent den tilbage")).to_be_visible()
    yield "a match to take back", table

    table = visit(current := find(can_place), on=["finds_self", "big_tiles"])
    table.tap(table.page.locator(".piece"))
    yield "Find selv with Store brikker", table
    with table.swap():
        table.slots.first.dispatch_event("click")
    expect(table.page.locator(".refused")).to_be_attached()
    yield "a wrong try", table

    yield "Bliv ved", visit(three_draws_ahead())

    for name, wanted in [("playback", can_close_hexagon), ("playback of the end", can_go_out)]:
        table = visit(current := find(wanted), **MOTION)
        table.page.evaluate(ENDLESS_PAUSES)
        table.place_unseen(mellem_move(current))
        yield name, table
        assert table.playing.count() == 1

    for name, carried in [("round over", [0, 0]), ("victory", [399, 0]), ("defeat", [0, 900])]:
        table = visit(current := find(can_go_out, carried=carried))
        table.place(mellem_move(current))
        yield name, table
    table.page.get_by_text("Se regnskabet").click()
    yield "ledger", table


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_axe_finds_nothing_in_any_state_or_theme(visit, size):
    found = {
        name: faults
        for name, table in states(partial(visit, size=size))
        if (faults := violations(table.page))
    }
    assert found == {}
