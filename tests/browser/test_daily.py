import pytest
from playwright.sync_api import expect

from daily import clock
from daily.models import Attempt, Companion, MarginCount
from games.models import SeatRound
from tests.accounts import PASSWORD
from tests.browser.table import become, violations
from tests.browser.test_layout import double_the_text
from tests.browser.wary import assert_wary
from tests.saved import new_guest

CUT_OFF = """() => {
    document.querySelectorAll("main details").forEach((each) => (each.open = true));
    return [...document.querySelectorAll("main :is(table, textarea)")]
        .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
        .map((each) => each.textContent);
}"""


@pytest.fixture
def with_family(visit, visitor):
    """Someone who has played today, had it reviewed, and has one companion."""
    visitor.play_daily()
    SeatRound.objects.update(accuracy=80)
    attempt = visitor.player.attempts.get()
    Companion.objects.create(player=visitor.player, other=new_guest()[0], since=attempt.day)
    table = visit()
    become(table.page, visitor)
    return table


def test_large_text_cuts_off_no_result(with_family):
    page = with_family.page
    double_the_text(page)
    for path in (Attempt.objects.get().get_absolute_url(), "/statistik/"):
        page.goto(path)
        assert page.locator("main table").count() == 2
        assert page.evaluate(CUT_OFF) == [], path


def test_a_second_tap_removes_nobody_else_and_withdraws_no_link(with_family):
    assert_wary(with_family, "/dagens-runde/familie/", "Fjern", "Træk mine links tilbage")


@pytest.fixture
def result_page(visit):
    table = visit(permissions=["clipboard-read", "clipboard-write"])
    table.page.get_by_role("link", name="Dagens runde nr.").click()
    with table.page.expect_navigation():
        table.button("Spil").click()
    table.tap("Tip")
    assert violations(table.page) == []
    table.tap("Nej tak")
    table.play_to_the_end()
    MarginCount.objects.create(day=clock.today(), margin=-999, count=20)
    table.page.evaluate(
        "() => { navigator.share = async ({ text }) => { window.shared = text; }; }"
    )
    for each in (
        table.button("Del"),
        table.page.get_by_text("Din stime"),
        table.page.locator("#sheet-title"),
    ):
        expect(each).to_be_in_viewport(ratio=1)
    assert violations(table.page) == []
    table.button("Del").click()
    assert "/udfordring/" in table.page.evaluate("shared")
    table.page.get_by_role("link", name="Se dit resultat").click()
    return table.page


@pytest.mark.slow
def test_from_the_front_page_to_sharing_statistics_and_an_account(result_page):
    page = result_page
    expect(page.get_by_text("bedre end 100")).to_be_visible()
    text = page.locator("textarea").input_value()
    share = page.get_by_role("button", name="Del", exact=True)

    page.evaluate("() => { navigator.share = async (data) => { window.shared = data.text; }; }")
    share.click()
    assert page.evaluate("shared") == text

    page.get_by_role("button", name="Kopiér").click()
    expect(page.get_by_role("status")).to_contain_text("kopieret")
    assert page.evaluate("navigator.clipboard.readText()") == text

    page.evaluate("navigator.share = Object.defineProperty(navigator, 'clipboard', {}).clipboard")
    share.click()
    expect(page.get_by_role("status")).to_contain_text("markeret")
    assert page.locator("textarea").evaluate("area => area.selectionEnd") > len(text) - 1

    page.clock.install()
    page.reload()
    page.clock.fast_forward("25:00:00")
    expect(page.get_by_role("link", name="En ny runde er klar")).to_be_visible()
    page.clock.resume()

    page.goto("/konto/opret/")
    page.get_by_label("Brugernavn").fill("Søren")
    page.get_by_label("Adgangskode", exact=True).fill(PASSWORD)
    page.get_by_label("Vis adgangskode").check()
    expect(page.get_by_label("Adgangskode", exact=True)).to_have_attribute("type", "text")
    page.get_by_role("button", name="Opret konto").click()
    expect(page.locator(".code")).to_be_visible()
    assert violations(page) == []
    for path in ("/dagens-runde/", "/statistik/", "/statistik/arkiv/"):
        page.goto(path)
        assert violations(page) == [], path


@pytest.mark.slow
def test_a_challenge_is_taken_up_with_one_tap_and_answered(result_page, visit):
    link = result_page.locator("textarea").input_value().split()[-1]
    guest = visit(path=link)
    assert violations(guest.page) == []
    with guest.page.expect_navigation():
        guest.button("Spil").click()
    guest.play_to_the_end()
    guest.page.get_by_role("link", name="Sammenlign").click()
    assert violations(guest.page) == []
    guest.page.get_by_label("Dit navn").fill("Emma 🦊")
    guest.button("Svar med dit resultat").click()
    expect(guest.page.get_by_text("I kan se hinandens resultater")).to_be_visible()

    result_page.reload()
    expect(result_page.get_by_role("link", name="Emma 🦊")).to_be_visible()
    result_page.get_by_role("link", name="Vælg, hvem der er med").click()
    assert violations(result_page) == []
