"""The scripts and styles as a real server minifies them, and what the pad shares with the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION, TablePage, middle
from tests.browser.test_pad import PadPage
from tests.processes import Server

pytestmark = pytest.mark.one_database

# A browser keeps the spelling of a value with a variable in it, so spaces that mean nothing go.
RULES = r"""async (path) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(await (await fetch(path)).text());
    const plain = (text) => text.replace(/\s+/g, " ").replace(/([(,:]) | (\))| ?(\/) ?/g, "$1$2$3");
    return [...sheet.cssRules].map(({ cssText }) => plain(cssText));
}"""
FILL_THE_WINDOW = """({ style }) =>
    Object.assign(style, { position: "fixed", inset: 0, width: "100vw", height: "100vh" })"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("minified") / "data") as server:
        yield server


@pytest.fixture
def table(site, browser):
    faults = []
    with browser.new_context(base_url=site.url, **MOTION) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("response", lambda answer: answer.status >= 400 and faults.append(answer.url))
        yield TablePage(page, None, scripted=True)
    assert faults == []


def hashed_names(site, suffix):
    paths = json.loads((site.data_dir / "static/staticfiles.json").read_text())["paths"]
    return {
        name: hashed
        for name, hashed in paths.items()
        if name.endswith(suffix) and not name.startswith("django_htmx/")
    }


def test_minified_styles_mean_what_their_sources_do(site, table):
    page = table.page
    page.goto("/regler/")
    for name, hashed in hashed_names(site, ".css").items():
        assert "/*" not in page.request.get(f"/static/{hashed}").text()
        assert page.evaluate(RULES, f"/static/{hashed}") == page.evaluate(RULES, f"/static/{name}")


def test_every_minified_script_parses_and_finds_its_imports(site, table):
    page = table.page
    page.goto("/regler/")
    # Many scripts stop for want of their own page's elements, but only once they are linked.
    load = "(path) => import(path).then(() => '', (error) => `${error.name}: ${error.message}`)"
    for hashed in hashed_names(site, ".js").values():
        assert "/**" not in page.request.get(f"/static/{hashed}").text()
        error = page.evaluate(load, f"/static/{hashed}")
        assert error == "" or "is missing" in error, hashed


def test_the_minified_table_plays_its_moves_back(table):
    page = table.page
    page.goto("/")
    page.get_by_role("button", name="Spil", exact=True).click()
    expect(page.locator(".has-camera")).to_be_visible()
    expect(table.playing).to_have_count(0)
    tiles = page.locator("#bord .tile").count()
    table.tap(table.fitting)
    table.tap(table.slots)
    expect(table.playing).to_have_count(0)
    assert page.locator("#bord .tile").count() > tiles


def test_the_minified_pad_tells_of_a_tap_before_it_is_saved(table):
    table.page.goto("/pointblok/")
    pad = PadPage(table)
    line = table.hold_requests("**/pointblok/*/")
    pad.press("Mormor", *"555")
    expect(pad.page.locator(".latest-line b")).to_have_text("Mormor lagde 5-5-5")
    line.open()
    pad.has_totals(25, 0, 0)


def test_the_pad_ignores_a_double_tap_only_when_the_first_brought_other_buttons(visit):
    table = visit(path="/pointblok/")
    pad, page = PadPage(table), table.page
    table.hold_requests("**/pointblok/*/")
    point = middle(pad.button("Mormor").bounding_box())
    # The key that comes under the finger depends on the screen, so this one covers them all.
    page.locator("#key5").evaluate(FILL_THE_WINDOW)
    page.mouse.dblclick(*point)
    expect(page.locator(".typed")).to_have_accessible_name("Tastet: intet")
    page.wait_for_timeout(500)
    page.mouse.dblclick(*point)
    expect(page.locator(".typed")).to_have_accessible_name("Tastet: 5 5")


def test_the_pad_waits_longer_between_retries_and_never_gives_up(visit):
    table = visit(path="/pointblok/")
    pad, page = PadPage(table), table.page
    page.route("**/pointblok/*/", lambda route: route.abort())
    table.stop_time()
    page.evaluate("""() => {
        [window.sent, window.failed] = [0, 0];
        addEventListener("htmx:beforeRequest", () => sent++);
        addEventListener("htmx:sendError", () => failed++);
    }""")
    pad.press("Mormor")
    for tries, seconds in enumerate([1, 2, 4, 8, 15, 15, 15], 1):
        page.wait_for_function("(tries) => failed === tries", arg=tries)
        table.wait(seconds * 1000 - 1)
        assert page.evaluate("sent") == tries
        table.wait(1)
        assert page.evaluate("sent") == tries + 1
