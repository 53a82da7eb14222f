import pytest
from django.test import Client
from playwright.sync_api import expect

from games.models import Game
from games.people.middleware import DEVICE_COOKIE
from tests.benchmarks.reading import field_value
from tests.browser.hardening import hardened
from tests.browser.table import TablePage
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import new_guest, store

pytestmark = pytest.mark.one_database
with_and_without_scripts = pytest.mark.parametrize("scripted", [True, False])

# Playwright scrolls the page when it tries a click again, so each layout is read from the top.
LAYOUT = """() => {
    scrollTo(0, 0);
    return [...document.querySelectorAll(".world, .spot, .piece, .seat *, .track i")]
        .map((each) => each.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round));
}"""


@pytest.fixture
def table(transactional_db, live_server, browser, scripted):
    """Not `visit`, which fails on the reports that the added policy rightly makes."""
    faults = []
    with browser.new_context(
        base_url=live_server.url,
        viewport={"width": 360, "height": 640},
        reduced_motion="reduce",
        java_script_enabled=scripted,
    ) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        yield TablePage(page, None, scripted)
    assert faults == []


@with_and_without_scripts
def test_a_plain_form_is_accepted(table, live_server):
    with hardened(live_server):
        table.page.goto("/")
        table.page.get_by_role("button", name="Spil", exact=True).click()
        expect(table.page.locator("#bord")).to_be_visible()
    assert Game.objects.count() == 1


@with_and_without_scripts
@pytest.mark.parametrize("position", [can_place, can_go_out])
def test_a_move_looks_as_it_does_without_the_proxy(table, live_server, position):
    current, page = find(position), table.page
    move = mellem_move(current)

    def layouts():
        player, token = new_guest()
        game = store(player, current, "mellem")
        page.context.add_cookies([{"name": DEVICE_COOKIE, "value": token, "url": live_server.url}])
        page.goto(game.get_absolute_url())
        yield page.evaluate(LAYOUT)
        table.tap(table.tile(move.tile))
        yield page.evaluate(LAYOUT)
        table.tap(table.slot(move))
        expect(table.playing).to_have_count(0)
        yield page.evaluate(LAYOUT)

    plain = list(layouts())
    with hardened(live_server):
        assert list(layouts()) == plain


@pytest.mark.parametrize("origin", ["null", "https://elsewhere.example"])
def test_a_hidden_or_foreign_origin_is_still_refused(db, origin):
    client = Client(enforce_csrf_checks=True)
    token = field_value(client.get("/").text, "csrfmiddlewaretoken")
    form = {"csrfmiddlewaretoken": token, "opponents": 1, "level": "let"}
    assert client.post("/spil/ny/", form, headers={"Origin": origin}).status_code == 403
    assert client.post("/spil/ny/", form).status_code == 303
