"""What one tap brings under the finger must not take the next."""

import pytest
from playwright.sync_api import expect

from games.engine import DRAW
from games.models import Game
from tests.browser.table import middle
from tests.positions import (
    can_go_out,
    can_place,
    far_apart,
    find,
    mellem_move,
    three_draws_ahead,
    widest_spread,
)

pytestmark = pytest.mark.one_database

# Wherever the layout puts it today, some screen size has it here.
PUT_AT = """(control, [x, y]) => Object.assign(control.style, {
    position: "fixed", zIndex: 99, left: `${x - 30}px`, top: `${y - 20}px`, width: "60px",
})"""


def tap_at(table, point):
    """As on iOS, where no tap is counted as a second."""
    table.page.mouse.click(*point, click_count=1)
    table.wait(1)


def first_tap(table, control):
    point = middle(control.bounding_box())
    with table.swap():
        tap_at(table, point)
    return point


def assert_deaf_for_a_moment(table, name, point):
    table.button(name).evaluate(PUT_AT, point)
    presses = table.note_presses()
    for pause in (120, 130, 150):
        table.wait(pause)
        tap_at(table, point)
    assert presses() == []


def test_ny_kamp_tapped_twice_gives_nothing_up(visit):
    table = visit(find(can_place), has_touch=True)
    table.tap("Indstillinger")
    table.stop_time()
    point = first_tap(table, table.button("Ny kamp"))
    assert_deaf_for_a_moment(table, "Opgiv og spil", point)
    assert Game.objects.get().status == "playing"

    table.wait(400)
    with table.page.expect_navigation():
        table.page.touchscreen.tap(*point)
    assert Game.objects.count() == 2


def test_naeste_runde_tapped_twice_presses_nothing_in_the_new_round(visit):
    table = visit(current := find(can_go_out))
    table.place_unseen(mellem_move(current))
    table.stop_time()
    assert_deaf_for_a_moment(table, "Tip", first_tap(table, table.button("Næste runde")))


def test_tilbage_til_spillet_tapped_twice_undoes_nothing(visit):
    table = visit(find(can_place))
    table.tap("Indstillinger")
    table.stop_time()
    assert_deaf_for_a_moment(table, "Fortryd", first_tap(table, table.button("Tilbage til")))


def test_a_slow_answer_gets_its_moment_too(visit):
    table = visit(find(can_place))
    table.tap("Indstillinger")
    table.stop_time()
    line, point = table.hold_requests(), middle(table.box("#new-match"))
    tap_at(table, point)
    table.wait(3000)
    with table.swap():
        line.open()
    table.button("Opgiv og spil").evaluate(PUT_AT, point)
    presses = table.note_presses()
    table.wait(200)
    tap_at(table, point)
    assert presses() == []


def test_a_new_page_does_not_take_the_second_tap_either(visit):
    table = visit(find(can_place))
    table.from_the_dots("Ny kamp")
    table.stop_time()
    point = middle(table.button("Opgiv og spil").bounding_box())
    with table.page.expect_navigation():
        table.page.mouse.click(*point)
    table.button("Hent den tilbage").evaluate(PUT_AT, point)
    presses = table.note_presses()
    tap_at(table, point)
    assert presses() == []


def test_traek_tapped_twice_draws_once_and_says_that_it_is_not_listening(visit):
    table = visit(current := three_draws_ahead(), off=["draws_on", "teaches"])
    table.stop_time()
    point = first_tap(table, table.button("Træk"))
    expect(table.button("Træk")).to_have_attribute("aria-disabled", "true")
    assert_deaf_for_a_moment(table, "Træk", point)
    assert table.saved().moves == [*current.moves, DRAW]

    table.wait(100)
    with table.swap():
        tap_at(table, point)
    assert table.saved().moves == [*current.moves, DRAW, DRAW]


@pytest.mark.parametrize("pause", [450, 1000])
def test_a_marker_tapped_again_lays_nothing(visit, pause):
    table = visit(current := find(far_apart))
    table.tap(table.tile(widest_spread(current)))
    table.stop_time()
    presses, point = table.note_presses(), middle(table.box(".marker"))
    tap_at(table, point)
    expect(table.page.locator(".spot:focus")).to_be_in_viewport(ratio=0.9)
    table.wait(pause)
    tap_at(table, point)
    assert presses() == []


def test_a_button_listens_though_the_clock_is_set_back(visit):
    table = visit(current := three_draws_ahead(), off=["draws_on", "teaches"])
    table.stop_time()
    point = first_tap(table, table.button("Træk"))
    table.wait(1000)
    table.page.clock.set_system_time(table.page.evaluate("Date.now()") / 1000 - 3600)
    with table.swap():
        tap_at(table, point)
    assert table.saved().moves == [*current.moves, DRAW, DRAW]


def test_a_held_enter_draws_once(visit):
    table = visit(current := three_draws_ahead(), off=["draws_on", "teaches"])
    table.button("Træk").focus()
    with table.swap():
        table.page.keyboard.down("Enter")
    expect(table.button("Træk")).to_be_focused()
    presses = table.note_presses()
    for _ in range(4):
        table.page.keyboard.down("Enter")
    assert presses() == []
    assert table.saved().moves == [*current.moves, DRAW]


def give_up(table):
    table.from_the_dots("Ny kamp")
    with table.page.expect_navigation():
        table.button("Opgiv og spil").click()


@pytest.mark.parametrize("scripted", [True, False])
def test_a_match_that_was_given_up_can_be_taken_back(visit, scripted):
    table = visit(current := find(can_place), java_script_enabled=scripted)
    give_up(table)
    with table.page.expect_navigation():
        table.button("Hent den tilbage").click()
    expect(table.page.locator("#bord .tile")).to_have_count(len(current.view().table.tiles))
    assert (Game.objects.get(), table.saved().moves) == (table.game, current.moves)


def test_back_after_giving_up_shows_the_new_match_and_no_notice(visit):
    table = visit(find(can_place))
    page = table.page
    page.goto(table.game.get_absolute_url())
    give_up(table)
    new = Game.objects.get(status="playing").get_absolute_url()
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#act")).to_have_attribute("action", new)
        expect(page.locator(".notice:not(.calm)")).to_have_count(0)


def test_a_tap_in_a_match_given_up_elsewhere_is_explained_once(visit):
    table = visit(find(can_place))
    Game.objects.update(status="abandoned")
    with table.page.expect_navigation():
        table.button("Tip").click()
    expect(table.page.get_by_text("du kom fra, er slut")).to_be_visible()
    table.page.reload()
    expect(table.page.get_by_text("du kom fra, er slut")).to_have_count(0)
