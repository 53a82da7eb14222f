import pytest
from playwright.sync_api import expect

from games.engine import DRAW
from games.models import Game
from tests.browser.table import GAME, become
from tests.positions import can_go_out, can_place, find, mellem_move, three_draws_ahead
from tests.saved import Visitor
from tests.tables.helpers import by_link, invite

pytestmark = pytest.mark.one_database


@pytest.fixture
def stuck():
    return three_draws_ahead()


def assert_drew_once(table, before):
    expect(table.page.locator(".piece")).to_have_count(before.view().hand.bit_count() + 1)
    expect(table.page.locator("#trouble")).to_be_hidden()
    assert table.saved().moves == [*before.moves, DRAW]


def test_offline_shows_a_banner_and_the_move_goes_through_when_the_line_is_back(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    table.page.context.set_offline(True)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    table.page.context.set_offline(False)
    assert_drew_once(table, stuck)


@pytest.mark.parametrize("reached_the_server", [True, False])
def test_a_server_error_is_retried_without_doubling(visit, stuck, reached_the_server):
    def fail(route):
        if reached_the_server:
            route.fetch()
        route.fulfill(status=500)

    table = visit(stuck, off=["draws_on"])
    table.page.clock.install()
    table.page.route(GAME, fail, times=1)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Noget gik galt")
    table.wait(2000)
    assert_drew_once(table, stuck)
    expect(table.page.locator(".notice")).to_have_count(0)


def test_a_timeout_can_be_retried_by_hand(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    assert table.page.evaluate("htmx.config.timeout") == 10_000
    table.page.evaluate("htmx.config.timeout = 200")
    table.page.route(GAME, lambda route: None, times=1)
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("længe om at svare")
    table.page.evaluate("htmx.config.timeout = 10000")
    table.button("Prøv igen").dispatch_event("click")
    assert_drew_once(table, stuck)


def test_a_move_that_the_browser_cuts_off_is_sent_again(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    table.page.route(GAME, lambda route: None, times=1)
    with table.page.expect_request(GAME):
        table.button("Træk").click()
    table.page.evaluate("stop()")
    expect(table.page.get_by_role("alert")).to_contain_text("ikke nået frem")
    assert_drew_once(table, stuck)


def test_an_expired_csrf_token_is_renewed(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    table.page.clock.install()
    table.page.context.clear_cookies(name="trekant_csrf")
    table.button("Træk").click()
    expect(table.page.get_by_role("alert")).to_contain_text("åben længe")
    table.wait(2000)
    assert_drew_once(table, stuck)


def test_back_shows_the_true_position(visit):
    current = find(can_place)
    table = visit(current)
    table.place(mellem_move(current))
    table.page.goto("/no-such-page/")
    table.page.go_back()
    expect(table.page.locator("#bord .tile")).to_have_count(len(table.saved().position.table.tiles))
    expect(table.page.locator("header.top")).to_be_visible()


def test_a_tab_that_comes_back_catches_up(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    other_tab = Visitor()
    other_tab.cookies.load({each["name"]: each["value"] for each in table.page.context.cookies()})
    other_tab.post(table.game.get_absolute_url(), {"action": "draw", "version": table.game.version})
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_drew_once(table, stuck)


def lay_with_no_line(table, move):
    table.tap(table.tile(move.tile))
    table.page.route(GAME, lambda route: route.abort())
    table.slot(move).click()
    expect(table.page.get_by_role("alert")).to_contain_text("ikke nået frem")


def test_an_unsent_move_shows_and_neither_a_tile_nor_fortryd_drops_it(visit):
    table = visit(current := find(can_place))
    lay_with_no_line(table, move := mellem_move(current))
    expect(table.page.locator(".filled .face")).not_to_have_css("stroke-dasharray", "none")
    table.page.locator(".piece:not(.away)").first.click()
    table.button("Fortryd").click()
    expect(table.page.get_by_role("alert")).to_contain_text("ikke nået frem")
    expect(table.page.locator(".filled .ghost")).to_be_visible()

    table.page.unroute(GAME)
    table.page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.page.locator("#trouble")).to_be_hidden()
    assert table.saved().moves[: len(current.moves) + 1] == [*current.moves, move]


def test_a_reload_says_that_an_unsent_move_was_not_made(visit):
    table = visit(current := find(can_place))
    lay_with_no_line(table, mellem_move(current))
    table.page.reload()
    expect(table.page.get_by_role("alert")).to_contain_text("nåede ikke frem")
    assert table.saved().moves == current.moves


def test_a_move_whose_answer_was_lost_is_shown_as_made(visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table = visit(current := find(can_place))
    table.page.clock.install()
    table.tap(table.tile((move := mellem_move(current)).tile))
    table.page.route(GAME, lose_the_answer, times=1)
    table.slot(move).click()
    expect(table.page.get_by_role("alert")).to_be_visible()
    moves = table.saved().moves
    table.wait(2000)
    expect(table.page.locator("#announcer")).to_contain_text("Du lagde")
    expect(table.page.locator(".notice, #trouble:visible")).to_have_count(0)
    assert table.saved().moves == moves != current.moves


def test_a_refused_tip_does_not_hold_the_game_up(visit):
    table = visit(current := find(can_place))
    table.page.route(GAME, lambda route: route.fulfill(status=429), times=1)
    table.button("Tip").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Intet er ændret")
    table.place(mellem_move(current))
    assert mellem_move(current) in table.saved().moves


def test_a_page_from_before_an_upgrade_reloads_itself_and_plays_on(visit, stuck):
    table = visit(stuck, off=["draws_on"])
    table.page.evaluate("""document.body.setAttribute('hx-headers', '{"X-Edition":"old"}')""")
    with table.page.expect_navigation():
        table.button("Træk").click()
    assert table.saved().moves == stuck.moves
    table.tap("Træk")
    assert_drew_once(table, stuck)


def as_a_portal(route):
    route.fulfill(content_type="text/html", body='<div id="screen">Log ind på hotellets net</div>')


@pytest.mark.parametrize("control", ["Træk", "Indstillinger"])
def test_a_portals_page_is_not_swapped_in(visit, stuck, control):
    table = visit(stuck, off=["draws_on"])
    table.page.route(GAME, as_a_portal)
    table.button(control).click()
    expect(table.page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    expect(table.page.locator("#bord")).to_be_visible()
    table.page.unroute(GAME)
    table.tap("Prøv igen")
    assert table.saved().moves == stuck.moves + [DRAW] * (control == "Træk")


@pytest.mark.parametrize("answer", [as_a_portal, lambda route: route.abort()])
@pytest.mark.parametrize("has_begun", [True, False])
def test_a_waiting_page_says_that_it_is_cut_off_and_no_longer_whose_turn_it_is(
    visit, answer, has_begun
):
    waiter, page = Visitor().as_guest(), visit().page
    game, *_ = invite(waiter)
    if has_begun:
        game, _, waiter = by_link(find(can_place))
    become(page, waiter)
    page.route("**/nyt/*", answer)
    page.goto(game.get_absolute_url())
    expect(page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    if has_begun:
        expect(page).to_have_title("Ingen forbindelse – Trekantdomino")
        expect(page.locator(".prompt")).to_be_hidden()
    page.unroute("**/nyt/*")
    expect(page.locator("#trouble")).to_be_hidden()
    assert page.title().startswith("Venter på")


def test_opgiv_og_spil_offline_stays_at_the_table_and_waits_for_a_tap(visit):
    table = visit(find(can_place))
    table.from_the_dots("Ny kamp")
    table.page.context.set_offline(True)
    table.button("Opgiv og spil").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Prøv igen om lidt")
    table.page.context.set_offline(False)
    assert Game.objects.get().status == "playing"
    with table.page.expect_navigation():
        table.button("Prøv igen").click()
    assert Game.objects.count() == 2


def test_a_failed_naeste_runde_is_not_called_a_move(visit):
    table = visit(current := find(can_go_out))
    table.place(mellem_move(current))
    table.page.route(GAME, lambda route: route.abort())
    table.button("Næste runde").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Dit tryk er ikke nået frem")
    table.page.reload()
    expect(table.page.locator("#trouble")).to_be_hidden()
