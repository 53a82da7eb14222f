"""Back closes what is open, and a page that comes back without a network keeps its table."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import become
from tests.browser.test_people import RESTORE, SHOW
from tests.pad.helpers import start_pad, tap
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor
from tests.tables.helpers import on_one_device

pytestmark = pytest.mark.one_database


def arrive(page, address):
    page.goto("/regler/")
    page.goto(address)


def assert_back_leaves(page):
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page).to_have_url("/regler/")


@pytest.mark.parametrize("scripted", [True, False])
def test_back_closes_a_sheet_and_sends_no_move_again(visit, scripted):
    table = visit(current := find(can_place), java_script_enabled=scripted)
    arrive(page := table.page, table.game.get_absolute_url())
    table.place(mellem_move(current))
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    table.tap("Indstillinger")
    page.go_back()
    expect(page.locator(".hand")).to_be_visible()
    assert set(sent) == {"GET"}


@pytest.mark.parametrize("way", ["button", "escape", "back", "reload"])
def test_a_closed_sheet_leaves_no_step_in_the_history(visit, way):
    table = visit(find(can_place))
    arrive(page := table.page, table.game.get_absolute_url())
    table.from_the_dots("Forløb")
    {
        "button": lambda: table.tap("Tilbage til spillet"),
        "escape": lambda: table.press("Escape"),
        "back": page.go_back,
        "reload": page.reload,
    }[way]()
    expect(page.locator(".hand")).to_be_visible()
    assert_back_leaves(page)


@pytest.mark.parametrize("scripted", [True, False])
def test_back_from_a_sheet_uncovers_no_hand(visit, scripted):
    table, owner = visit(java_script_enabled=scripted), Visitor().as_guest()
    become(table.page, owner)
    arrive(table.page, on_one_device(owner, find(can_place)).get_absolute_url())
    table.tap("Indstillinger")
    table.page.go_back()
    expect(table.button("Vis mine brikker")).to_be_visible()
    expect(table.page.locator(".piece")).to_have_count(0)


@pytest.mark.parametrize("scripted", [True, False])
def test_back_closes_a_form_on_the_pad(visit, scripted):
    page, owner = visit(java_script_enabled=scripted).page, Visitor().as_guest()
    tap(owner, pad := start_pad(owner), "turn 0")
    become(page, owner)
    arrive(page, pad.get_absolute_url())
    for name in ("Afslut runden", "Justér point", "Spillere og længde"):
        page.get_by_role("button", name=name).press("Enter")
        expect(page.locator(".keypad")).to_be_hidden()
        page.go_back()
        expect(page.locator(".keypad")).to_be_visible()
    if scripted:
        page.locator("#end").press("Enter")
        page.get_by_role("button", name="Tilbage").press("Enter")
        assert_back_leaves(page)


def portal(route):
    route.fulfill(body="<h1>Hotellets wifi</h1>", content_type="text/html")


def offline(route):
    route.abort()


def come_back(page, event):
    with page.expect_request(f"**{page.locator('body').get_attribute('data-playing')}"):
        page.evaluate(event)


@pytest.mark.parametrize("event", [SHOW, RESTORE], ids=["shown", "restored"])
@pytest.mark.parametrize("network", [portal, offline])
def test_a_page_that_comes_back_cut_off_keeps_the_waiting_move(visit, network, event):
    table = visit(current := find(can_place))
    page, move = table.page, mellem_move(current)
    table.tap(table.tile(move.tile))
    page.route("**/*", network)
    table.slot(move).click()
    expect(page.locator("#trouble")).to_be_visible()
    come_back(page, event)
    page.wait_for_timeout(300)  # Nothing must happen, so there is nothing to wait for.
    expect(page.locator(".filled .ghost")).to_be_visible()
    with table.swap():
        page.unroute_all(behavior="wait")
        page.evaluate("dispatchEvent(new Event('online'))")
    assert table.saved().moves[len(current.moves)] == move


def test_a_page_that_comes_back_cut_off_shows_nothing_of_someone_who_has_left(visit):
    page = visit(find(can_place)).page
    other_tab = page.context.new_page()
    other_tab.goto("/hvem/")
    other_tab.locator("[name=name]").fill("Emma")
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Ny spiller").click()
    page.route("**/*", portal)
    come_back(page, RESTORE)
    expect(page.get_by_text("Hotellets wifi")).to_be_visible()
