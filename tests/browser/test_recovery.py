import pytest
from playwright.sync_api import expect

from games.engine import DRAW
from games.tables import writer
from games.tables.actions import Play
from tests.browser.table import middle
from tests.positions import can_place, find, mellem_move, must_pass


@pytest.fixture
def three_draws_ahead():
    """A position where a doubled draw would be legal, and so would show."""
    current = find(must_pass)
    return current.after(len(current.events) - 3)


def assert_drew_once(table, before):
    expect(table.button("Træk")).to_contain_text("2 tilbage")
    expect(table.page.locator("#trouble")).to_be_hidden()
    assert table.saved().moves == [*before.moves, DRAW]


def test_offline_shows_a_banner_and_the_move_goes_through_when_the_line_is_back(
    visit, three_draws_ahead
):
    table = visit(three_draws_ahead)
    table.page.context.set_offline(True)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    table.page.context.set_offline(False)
    assert_drew_once(table, three_draws_ahead)


@pytest.mark.parametrize("reached_the_server", [True, False])
def test_a_server_error_is_retried_without_doubling(visit, three_draws_ahead, reached_the_server):
    def fail(route):
        if reached_the_server:
            route.fetch()
        route.fulfill(status=500)

    table = visit(three_draws_ahead)
    table.page.route("**/spil/**", fail, times=1)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Noget gik galt")
    assert_drew_once(table, three_draws_ahead)


def test_a_timeout_can_be_retried_by_hand(visit, three_draws_ahead):
    table = visit(three_draws_ahead)
    assert table.page.evaluate("htmx.config.timeout") == 10_000
    table.page.evaluate("htmx.config.timeout = 200")
    table.page.route("**/spil/**", lambda route: None, times=1)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("længe om at svare")
    table.page.evaluate("htmx.config.timeout = 10000")
    table.button("Prøv igen").dispatch_event("click")
    assert_drew_once(table, three_draws_ahead)


def test_an_expired_csrf_token_is_renewed(visit, three_draws_ahead):
    table = visit(three_draws_ahead)
    table.page.context.clear_cookies(name="csrftoken")
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("fornyer")
    assert_drew_once(table, three_draws_ahead)


def test_a_double_tap_counts_once_even_when_the_answer_comes_between_the_taps(
    visit, three_draws_ahead
):
    table = visit(three_draws_ahead)
    mouse = table.page.mouse
    with table.swap():
        mouse.click(*middle(table.box("#draw")))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    table.tap(table.page.locator(".piece"))
    assert_drew_once(table, three_draws_ahead)


def test_back_shows_the_true_position(visit):
    current = find(can_place)
    table = visit(current)
    table.place(mellem_move(current))
    table.page.goto("/no-such-page/")
    table.page.go_back()
    expect(table.page.locator("#bord .tile")).to_have_count(len(table.saved().position.table.tiles))
    expect(table.page.locator("header.top")).to_be_visible()


def test_a_tab_that_comes_back_catches_up(visit, three_draws_ahead):
    table = visit(three_draws_ahead)
    writer.perform(table.game.seating[0], table.saved(), Play(DRAW), table.game.version)
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_drew_once(table, three_draws_ahead)
