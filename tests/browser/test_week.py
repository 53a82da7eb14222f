"""A family of five lives a week, each in a browser of their own. 2026-06-09 is a Tuesday."""

import json

import pytest
from playwright.sync_api import expect

from daily import reminders
from daily.editor import margin_of
from games.people.searches import Searches
from games.words.terms import signed
from tests.browser.table import PHONE, violations
from tests.browser.test_daily import NOTE_SHARED
from tests.browser.test_push import FAKE_PUSH_MANAGER
from tests.daily.helpers import deal_day, known_round, parting_at
from tests.push.mock import wait_until_sent

pytestmark = pytest.mark.one_database

NAMES = ("Mormor", "Emma", "Far", "Morfar", "Frederikke")
# Each person leaves Mellem's line at a choice of their own, so all five boards differ.
LINES = sorted((parting_at(known_round().deal, choice) for choice in range(1, 6)), key=margin_of)
ROUNDS = dict(zip(("Morfar", "Mormor", "Far", "Frederikke", "Emma"), LINES, strict=True))
PRESS = """(move) => {
    const button = document.createElement("button");
    Object.assign(button, { name: "action", value: move });
    document.querySelector("#act").append(button);
    button.click();
}"""


class Member:
    def __init__(self, table, name):
        self.table, self.page, self.name = table, table.page, name

    def follow(self, name, role="link"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).first.click()

    def play(self):
        """Play the table on show by its own form, since tapping 25 rounds would take minutes."""
        *moves, last = [str(each.move) for each in ROUNDS[self.name].events if each.seat == 0]
        for move in moves:
            with self.table.swap():
                self.page.evaluate(PRESS, move)
        self.page.evaluate(PRESS, last)
        expect(self.page.locator(".outcome .mosaic")).to_be_visible()

    def play_today(self):
        self.page.goto("/")
        self.follow("Spil dagens runde", "button")
        self.play()

    def shared(self):
        self.page.evaluate(NOTE_SHARED)
        self.page.get_by_role("button", name="Del", exact=True).first.click()
        return self.page.wait_for_function("() => window.shared").json_value()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()


@pytest.fixture
def family(visit, clock):
    clock("2026-06-09 08:00")
    for day in range(9, 16):
        deal_day(f"2026-06-{day:02}")
    link, members = "/familien/", []
    for name in NAMES:
        member = Member(visit(path=link, permissions=["notifications"]), name)
        member.page.get_by_label("Dit navn").fill(name)
        if not members:
            member.page.get_by_label("Familiens navn").fill("Hansen")
        member.sees("dine resultater og træk")
        member.follow("Vær med" if members else "Opret familie", "button")
        link = member.page.locator(".address").text_content()
        members.append(member)
    return members


def test_a_family_of_five_lives_a_week(family, visit, clock, push_service):
    mormor, emma, far, morfar, frederikke = family
    phone = push_service.new_browser()
    morfar.page.add_init_script(FAKE_PUSH_MANAGER % json.dumps(phone.form))

    def reminded_at(moment):
        clock(moment)
        reminders.send_due(None, Searches())
        wait_until_sent()
        return [phone.next_push().message["body"] for _ in range(phone.inbox.qsize())]

    # Tuesday: nobody sees a board before their own round, and a late face gets a line.
    emma.play_today()
    emma.follow("Far har ikke spillet")
    assert emma.shared().startswith("Hej, Far! Er du med")
    far.page.goto("/familien/")
    far.follow("Emma")
    emmas_round = far.page.url
    for address in (f"{emmas_round}?traek=9", "/dagens-runde/", "/statistik/arkiv/"):
        far.page.goto(address)
        expect(far.page.locator(".mosaic, .tile")).to_have_count(0)
    for each in (far, morfar, frederikke, mormor):
        each.play_today()
    ranked = sorted((margin_of(each) for each in ROUNDS.values()), reverse=True)
    expect(mormor.page.locator(".boards .lead")).to_have_text([signed(each) for each in ranked])
    expect(mormor.page.locator(".boards .mosaic")).to_have_count(5)
    mormor.sees("Dagens bedste træk")
    assert violations(mormor.page) == []

    mormor.follow("Frederikke")
    expect(mormor.page.locator("#parting .diagram")).to_have_count(2)
    step = int(mormor.page.locator("#screen").get_attribute("data-step"))
    mormor.table.tap("Næste træk")
    expect(mormor.page.locator("#screen")).to_have_attribute("data-step", str(step + 1))
    mormor.follow("Flot!", "button")
    assert violations(mormor.page) == []

    # Wednesday: the greeting is seen, and Morfar takes the offer of a reminder.
    clock("2026-06-10 09:20")
    frederikke.page.goto("/")
    frederikke.sees("Mormor: »Flot!«")
    for each in family:
        each.play_today()
    assert morfar.page.evaluate("document.documentElement.scrollHeight") <= 2.5 * PHONE[1]
    morfar.page.get_by_label("Omkring").select_option("10")
    morfar.page.get_by_role("switch", name="Mind mig om dagens runde").click()
    morfar.sees("Du får en besked her")
    assert violations(morfar.page) == []
    assert reminded_at("2026-06-10 10:15") == []

    # Thursday: Morfar is reminded, and Far forgets.
    clock("2026-06-11 08:00")
    emma.play_today()
    assert reminded_at("2026-06-11 10:15") == ["Emma har spillet. Kan du slå Ida?"]
    morfar.play_today()
    expect(morfar.page.get_by_role("switch")).to_have_count(0)

    # Friday: Far makes it up, which keeps his streak and ranks him nowhere.
    clock("2026-06-12 08:00")
    far.page.goto("/")
    far.follow("Spil gårsdagens runde i dag")
    far.follow("Spil", "button")
    far.play()
    expect(far.page.locator(".boards .own .uncounted")).to_be_visible()
    for each in (far, morfar, emma):
        each.play_today()
    far.sees("4 dage i træk")
    assert reminded_at("2026-06-12 10:15") == []

    # At the weekend Frederikke leaves, and sees no more than an outsider.
    for day in (13, 14):
        clock(f"2026-06-{day} 08:00")
        emma.play_today()
    frederikke.page.goto("/familien/")
    frederikke.page.evaluate("document.querySelectorAll('details').forEach((e) => (e.open = true))")
    frederikke.follow("Forlad familien", "button")
    outsider = Member(visit(path="/dagens-runde/2026-06-09/"), "Mormor")
    outsider.follow("Spil", "button")
    outsider.play()
    for each in (frederikke, outsider):
        assert each.page.goto(emmas_round).status == 404
        each.page.goto("/dagens-runde/2026-06-09/")
        expect(each.page.locator(".mosaic")).to_have_count(1)
        assert "Emma" not in each.page.content()

    # Monday: Emma, who played best, is crowned.
    reminded_at("2026-06-14 10:15")
    assert reminded_at("2026-06-15 10:15") == ["Emma vandt ugen. Kan du slå Ida?"]
    mormor.page.goto("/familien/")
    expect(mormor.page.locator("#last-week bdi")).to_have_count(4)
    mormor.sees("Ugens største træk")
    assert mormor.shared().startswith("👑 Emma vandt uge 24!\n1. Emma: ")
    assert violations(mormor.page) == []
