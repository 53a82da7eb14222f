import re

import pytest
from playwright.sync_api import expect

from games.people.middleware import DEVICE_COOKIE
from tests.accounts.helpers import PASSWORD
from tests.browser.table import violations
from tests.browser.test_layout import double_the_text
from tests.saved import Visitor
from trekant.pages.contents import PAGES

pytestmark = pytest.mark.one_database

PATHS = [
    *(f"/{page.path}" for page in PAGES),
    *("/mig/", "/hvem/", "/flyt/", "/familien/", "/pointblok/", "/dagens-runde/2026-02-03/"),
    *("/opgaver/", "/opgaver/1/", "/oevelser/spejlvendt/", "/mig/indstillinger/?vis=alle"),
    *("/dagens-runde/", "/statistik/", "/konto/", "/konto/log-ind/", "/konto/slet/", "/intet/"),
]


def test_every_page_fits_a_phone_and_passes_axe(visit):
    page, found = visit().page, {}
    for path in PATHS:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        if faults := violations(page):
            found[path] = faults
    assert found == {}


def test_a_players_pages_fit_a_phone_with_the_text_doubled(visit):
    page, player = visit().page, Visitor()
    review = f"{player.play_daily().get_absolute_url()}gennemgang/1/"
    player.post(review)
    cookie = {"name": DEVICE_COOKIE, "value": player.cookies[DEVICE_COOKIE].value, "url": page.url}
    page.context.add_cookies([cookie])
    double_the_text(page)
    widths = {}
    for path in (
        review,
        "/statistik/arkiv/",
        "/statistik/spil/",
        "/statistik/arkiv/2026-02/",
        *PATHS,
    ):
        page.goto(path)
        widths[path] = page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(widths, 360)


def test_after_signing_up_neither_a_second_tap_nor_back_loses_the_code(visit):
    page = visit(path="/konto/opret/").page
    page.get_by_label("Brugernavn").fill("Åse")
    for password in ("kort", PASSWORD):
        page.get_by_label("Adgangskode", exact=True).fill(password)
        with page.expect_navigation():
            page.get_by_role("button", name="Opret konto").click()
    code = page.locator(".code").inner_text()
    expect(page.get_by_role("button", name="Log ud")).not_to_be_in_viewport()
    page.go_back()
    expect(page.locator(".code")).to_have_text(code)


@pytest.mark.parametrize("scripted", [True, False])
def test_an_exercise_is_played_on_the_real_table(visit, scripted):
    page = visit(path="/saadan-spiller-du/", java_script_enabled=scripted).page
    page.get_by_role("link", name="Luk en sekskant").click()
    page.get_by_role("button", name="Brik 0-1-5").click()
    page.get_by_role("button", name="sekskant, 56 point").click()
    expect(page.locator("#feedback")).to_contain_text("Flot! Du lukkede en sekskant: 6 + 50 point")
    page.get_by_role("button", name="Forfra").click()
    expect(page.get_by_role("button", name="Brik")).to_have_count(3)
    assert page.context.cookies() == []


def test_paper_gets_large_tiles_and_no_exercise_that_needs_a_tap(visit):
    page = visit(path="/spoergsmaal/", size=(680, 960)).page  # A4 within its margins
    page.emulate_media(media="print")
    assert page.locator(".all-tiles svg").first.bounding_box()["width"] > 45
    page.goto("/saadan-spiller-du/")
    expect(page.get_by_role("heading", name="Ved bordet")).to_be_visible()
    expect(page.locator("[href^='/oevelser/']:visible")).to_have_count(0)


def test_no_page_is_stretched_on_paper_and_historie_takes_one_sheet(visit):
    page = visit(size=(680, 9000)).page
    page.emulate_media(media="print")
    for each in PAGES:
        page.goto(f"/{each.path}")
        assert page.locator("body").bounding_box() == page.locator("main").bounding_box(), each.path
    page.goto("/historie/")
    paper = page.pdf(format="A4", margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
    assert len(re.findall(rb"/Type /Page\b", paper)) == 1
