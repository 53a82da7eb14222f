"""The scripts and styles as a real server minifies them."""

import json
from itertools import chain
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pad import PadPage
from tests.browser.table import MOTION, TablePage
from tests.processes import Server
from trekant.assets import imports_of

pytestmark = [pytest.mark.one_database, pytest.mark.quick]

# A browser keeps the spelling of a value with a variable in it, so spaces that mean nothing go.
RULES = r"""async (path) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(await (await fetch(path)).text());
    const plain = (text) => text.replace(/\s+/g, " ").replace(/([(,:]) | (\))| ?(\/) ?/g, "$1$2$3");
    return [...sheet.cssRules].map(({ cssText }) => plain(cssText));
}"""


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
        own = page.request.get(f"/static/{name}").text()
        assert not ("@import" in own and "{" in own), f"{name}'s own rules would be left out"
        sources = [page.evaluate(RULES, f"/static/{each}") for each in imports_of(name) or [name]]
        assert page.evaluate(RULES, f"/static/{hashed}") == [*chain(*sources)] != []


def test_a_table_names_two_style_sheets_and_every_script_that_it_will_need(table):
    page, fetched = table.page, []
    page.goto("/")
    page.on("request", lambda request: fetched.append(urlsplit(request.url).path))
    page.get_by_role("button", name="Spil", exact=True).click()
    expect(page.locator(".has-camera")).to_be_visible()
    expect(page.locator("link[rel=stylesheet]")).to_have_count(2)
    scripts, markup = [each for each in fetched if each.endswith(".js")], page.content()
    assert len(scripts) > 10
    assert [each for each in scripts if each not in markup] == []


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


def test_the_minified_pad_opens_with_no_network(table):
    table.page.goto("/pointblok/")
    pad = PadPage.start(table)
    pad.press("Mormor", *"555")
    pad.wait_until_kept()
    pad.page.context.set_offline(True)
    pad.page.reload()
    pad.press(*"345", "Bro")
    pad.has_totals(25, 52, 0)
