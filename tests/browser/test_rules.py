"""Regler, as read on a phone beside the real box."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, violations
from tests.browser.test_layout import double_the_text
from trekant.pages.contents import FAQ, PAGES

ANSWERS = {
    "Hvem starter?": "Den, der har den højeste brik med tre ens tal.",
    "Hvad koster det at trække?": "5 point for hver brik.",
    "Må jeg trække frivilligt?": "Nej. Kan du lægge, så skal du.",
    "Er det en bro?": "Det giver 8 + 40 = 48 point.",
}


def test_what_people_dispute_is_one_tap_from_the_first_two_screens(visit):
    page = visit(java_script_enabled=False).page
    for question, answer in ANSWERS.items():
        page.goto("/regler/")
        link = page.get_by_role("link", name=question)
        box = link.bounding_box()
        assert box["y"] + box["height"] <= 2 * PHONE[1], question
        link.click()
        expect(page.get_by_text(answer)).to_be_in_viewport(ratio=1)


def test_the_address_that_a_rule_shows_opens_on_it_in_another_browser(visit):
    rule = visit(path="/regler/").page.locator("#laast")
    rule.get_by_text("Send reglen").click()
    other = visit(path=rule.locator(".send p").inner_text()).page
    expect(other.get_by_role("heading", name="Hvad nu, hvis ingen kan lægge?")).to_be_in_viewport()
    expect(other.get_by_role("img", name="Et låst spil")).to_be_in_viewport(ratio=0.5)


def test_an_answer_opens_by_a_tap_by_its_anchor_and_on_paper_without_scripts(visit):
    page = visit(path="/spoergsmaal/#udebliver", java_script_enabled=False).page
    expect(page.locator("#udebliver .answer")).to_be_in_viewport(ratio=1)
    expect(page.locator(".answer:visible")).to_have_count(1)
    page.get_by_text("Er det gratis?").click()
    expect(page.locator("#gratis .answer")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".answer:visible")).to_have_count(len(FAQ))


def test_the_content_pages_fit_a_phone_with_the_text_doubled(visit):
    page = visit(path="/regler/").page
    double_the_text(page)
    for path in ("spoergsmaal/#brikker", *(each.path for each in PAGES)):
        page.goto(f"/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], path


def test_regler_from_a_game_under_house_rules_opens_on_what_differs(visit):
    page = visit().page
    page.get_by_text("Standard, til 200 point").click()
    page.get_by_role("radio", name="Børneregler").check()
    page.get_by_role("button", name="Spil", exact=True).click()
    page.locator("#bord").wait_for()
    page.get_by_role("banner").get_by_role("link", name="Regler").click()
    expect(page.get_by_role("heading", name="Regler til trekantdomino")).to_be_visible()
    expect(page.get_by_role("region", name="Regler ved dette bord")).to_be_in_viewport(ratio=1)
    double_the_text(page)
    page.locator("#andre-udgaver summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_content_pages_set_no_cookie_and_pass_axe_in_the_dark_too(visit):
    page = visit(path="/regler/", color_scheme="dark").page
    for path in ("regler/?rules=european#bro", *(each.path for each in PAGES)):
        page.goto(f"/{path}")
        assert not violations(page), path
    assert page.context.cookies() == []
