from datetime import date
from itertools import cycle

import pytest
from playwright.sync_api import expect

from daily import clock, deals
from daily.families import greetings
from daily.models import Attempt, MarginCount
from daily.sharing import challenge_address
from games.models import SeatRound
from games.people.families import MOST_MEMBERS
from games.people.searches import Searches
from games.tables.store import save_round
from tests.accounts.helpers import PASSWORD
from tests.browser.table import MOTION, PHONE, become, violations
from tests.browser.test_layout import double_the_text
from tests.browser.wary import assert_wary
from tests.daily.helpers import deal_day, known_round
from tests.families.helpers import family_of, result

NOTE_SHARED = "() => { navigator.share = async ({ text }) => { window.shared = text; }; }"
TAKES_FILES = """
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => {
  window.shared = [text, files?.[0].type, files && (await createImageBitmap(files[0])).width];
};
"""
TRACK_IS_LEGIBLE = """() => [...document.querySelectorAll(".medal-track b")].filter((label) =>
    label.firstChild.getBoundingClientRect().left >= label.getBoundingClientRect().left &&
    parseFloat(getComputedStyle(label).fontSize) >= 12).length === 3"""
CUT_OFF = """() => {
    document.querySelectorAll("main details").forEach((each) => (each.open = true));
    return [...document.querySelectorAll("main :is(table, textarea)")]
        .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
        .map((each) => each.textContent);
}"""


@pytest.fixture
def with_family(visit):
    """Someone who has played today, had it reviewed, and has a family."""
    _, visitor, _ = family_of("Mormor", "Emma")
    visitor.play_daily()
    SeatRound.objects.update(accuracy=80)
    table = visit()
    become(table.page, visitor)
    return table


def test_large_text_cuts_off_no_result(with_family):
    page = with_family.page
    double_the_text(page)
    for path in (Attempt.objects.get().get_absolute_url(), "/statistik/"):
        page.goto(path)
        assert page.locator("main :is(table, textarea)").count()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert page.evaluate(CUT_OFF) == [], path


def test_a_second_tap_withdraws_no_link(with_family):
    assert_wary(with_family, challenge_address(Attempt.objects.get()), "Træk mine links tilbage")


def test_the_table_gathers_into_the_mosaic_and_the_result_follows_by_itself(visit, visitor):
    deal_day()
    game, played = visitor.start_daily(), known_round()
    *_, last = (index for index, each in enumerate(played.events) if each.seat == 0)
    save_round(game, played.after(last))
    table = visit(**MOTION)
    page = table.page
    become(page, visitor)
    page.goto("/dagens-runde/")
    expect(page.locator(".medal-track")).to_be_in_viewport(ratio=1)
    table.place(played.moves[last])
    expect(page.locator(".gathered .pieces")).to_be_visible()
    expect(page.locator(".seat strong")).to_have_text([str(each) for each in played.scores])
    expect(page.locator(".medal-track .reached")).to_have_count(1)
    expect(page.locator(".sheet")).to_be_hidden()
    expect(page.locator(".fresh .outcome .award")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="og fik bronze!")).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, (640, 360), (1024, 768), (1280, 800)])
def test_the_tracks_numbers_have_room_and_ida_says_what_they_mean(visit, visitor, size):
    deal_day()
    page = visit(size=size, **MOTION).page
    become(page, visitor.as_guest())
    page.goto("/dagens-runde/")
    page.get_by_role("button", name="Spil", exact=True).click()
    expect(page.get_by_text("Slå mig med 900, så får du guld!").first).to_be_visible()
    assert page.evaluate(TRACK_IS_LEGIBLE)
    double_the_text(page)
    page.reload()
    assert page.evaluate(TRACK_IS_LEGIBLE)


def test_del_takes_the_picture_along_where_the_share_sheet_takes_files(with_family):
    page = with_family.page
    page.add_init_script(TAKES_FILES)
    page.goto("/dagens-runde/", wait_until="networkidle")
    page.get_by_role("button", name="Del", exact=True).click()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared == [page.locator("textarea").input_value(), "image/png", 1200]


@pytest.mark.parametrize("goes_on", [False, True])
def test_del_asks_for_a_name_though_it_is_tapped_before_its_script(visit, visitor, goes_on):
    deal_day()
    save_round(visitor.start_daily(), known_round())
    table = visit()
    page = table.page
    become(page, visitor)
    line = table.hold_requests("**/share.js")
    page.goto("/dagens-runde/", wait_until="commit")
    page.locator("summary", has_text="Del").click()
    field, link = page.get_by_label("Dit navn"), page.get_by_role("link", name="Se bordet")
    expect(field).to_be_visible()
    if goes_on:
        link.focus()
    line.open()
    page.wait_for_load_state()
    expect(link if goes_on else field).to_be_focused()


@pytest.mark.parametrize("count", [5, 8, MOST_MEMBERS])
def test_the_fullest_result_is_at_most_two_and_a_half_screens(visit, clock, count):
    _, reader, *others = family_of(*(f"Frederikke {number}" for number in range(count)))
    result(reader, "2026-06-08", 1)
    deal_day(best_moves=known_round().spelled())
    MarginCount.objects.create(day="2026-06-10", margin=-999, count=20)
    for each, phrase in zip([reader, *others], cycle(greetings.PHRASES)):
        save_round(each.start_daily(), known_round())
        each.post(f"/dagens-runde/2026-06-10/hos/{reader.player.pk}/", {"phrase": phrase})
    page = visit().page
    become(page, reader)
    page.goto("/dagens-runde/")
    for text in ("Lige så godt", "Mind mig om", "Nyt mærke", "gårsdagens", "bedre end", "Tillykke"):
        expect(page.get_by_text(text).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") <= 2.5 * PHONE[1]
    assert violations(page) == []
    double_the_text(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.fixture
def result_page(visit):
    table = visit(permissions=["clipboard-read", "clipboard-write"])
    table.page.get_by_role("link", name="Dagens runde Kan du slå Ida").click()
    with table.page.expect_navigation():
        table.button("Spil").click()
    table.tap("Tip")
    assert violations(table.page) == []
    table.tap("Nej tak")
    MarginCount.objects.create(day=clock.today(), margin=-999, count=20)
    table.play_to_the_result()
    share = table.page.locator("summary", has_text="Del")
    for each in (share, table.page.locator("h1")):
        expect(each).to_be_in_viewport(ratio=1)
    share.click()
    expect(table.page.get_by_label("Dit navn")).to_be_focused()
    assert violations(table.page) == []
    table.page.get_by_label("Dit navn").fill("Mormor")
    table.page.evaluate(NOTE_SHARED)
    table.button("Del").click()
    table.page.wait_for_function("() => window.shared?.includes('/udfordring/')")
    return table.page


def test_from_the_front_page_to_sharing_statistics_and_an_account(result_page):
    page = result_page
    expect(page.get_by_text("bedre end 100")).to_be_visible()
    text = page.locator("textarea").input_value()
    share = page.get_by_role("button", name="Del", exact=True)

    page.evaluate("delete window.shared")
    share.click()
    assert page.evaluate("shared") == text

    page.get_by_text("Se teksten og linket").click()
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
    page.get_by_label("med mine spil").check()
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


def test_a_challenge_is_taken_up_with_one_tap_and_leads_to_a_family(result_page, visit):
    link = result_page.locator("textarea").input_value().split()[-1]
    guest = visit(path=link)
    assert violations(guest.page) == []
    with guest.page.expect_navigation():
        guest.button("Spil").click()
    guest.play_to_the_result()
    assert violations(guest.page) == []
    guest.page.get_by_role("link", name="Opret en familie").click()
    guest.page.get_by_label("Familiens navn").fill("Hansen")
    guest.page.get_by_label("Dit navn").fill("Emma 🦊")
    guest.button("Opret familie").click()
    expect(guest.page.get_by_role("heading", name="Hansen")).to_be_visible()

    guest.page.goto(link)
    guest.page.get_by_text("Send familiens link").click()
    result_page.goto(guest.page.locator(".address").inner_text())
    result_page.get_by_role("button", name="Vær med").click()
    expect(result_page.get_by_role("link", name="Emma 🦊")).to_be_visible()
    assert violations(result_page) == []


def test_a_past_day_leads_to_its_best_line_which_opens_at_the_top(visit):
    deals.work_out(date(2026, 2, 3), Searches())
    page = visit(path="/dagens-runde/2026-02-03/").page
    assert violations(page) == []
    for name in ("Bedste kendte spil", "Vis det bedste"):
        page.get_by_role("link", name=name).click()
    page.locator("#bord").wait_for()
    page.wait_for_load_state()
    expect(page.get_by_text("Computeren kendte alle brikker")).to_be_in_viewport()
