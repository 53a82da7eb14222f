"""A pad on the table, at 360 × 640."""

import pytest
from playwright.sync_api import expect

from games.pad.models import Pad
from tests.browser.table import violations
from tests.pad.helpers import NAMES

pytestmark = pytest.mark.one_database


class PadPage:
    def __init__(self, table):
        self.page, self.scripted = table.page, table.scripted
        for number, name in enumerate(NAMES[:3], 1):
            self.page.get_by_label(f"Spiller {number}").fill(name)
        self.page.locator(".variant summary").click()
        self.page.locator('[name=length][value="200"]').check()
        with self.page.expect_navigation():
            self.button("Start").click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        """By keyboard, since a finger that quick would be taken for a double tap."""
        for name in names:
            control = self.page.locator(name) if name[0] == "#" else self.button(name)
            if self.scripted:
                control.press("Enter")
            else:
                with self.page.expect_navigation():
                    control.press("Enter")

    def has_totals(self, *totals):
        shown = [str(each).replace("-", "−") for each in totals]
        expect(self.page.locator(".scorers strong")).to_have_text(shown)

    def end_round(self, with_axe=True, **holdings):
        self.press("#end")
        for field, held in holdings.items():
            self.page.locator(f"[name={field}]").fill(held)
        assert not (self.scripted and with_axe) or violations(self.page) == []
        self.press("Regn ud")


@pytest.mark.parametrize("scripted", [True, False])
def test_a_whole_match_with_corrections(visit, scripted):
    pad = PadPage(visit(path="/pointblok/", java_script_enabled=scripted))
    pad.press("Emma", *"555", *"345", "Bro", "#draw", "#pass", *"111", "Fortryd", *"122")
    pad.has_totals(-15, 30, 52)
    assert not scripted or violations(pad.page) == []
    pad.page.get_by_role("link", name="Søren lagde 3-4-5").click()
    pad.page.get_by_role("radio", name="Sekskant", exact=True).check()
    with pad.page.expect_navigation():
        pad.button("Gem").click()
    pad.end_round(tiles0="345012", sum2="9")
    pad.has_totals(-15, 79, 62)

    pad.press("Mormor", *"000", *"455", "3 sekskanter")
    pad.end_round(sum0="1", sum2="2")
    expect(pad.page.get_by_role("heading", name="Emma vandt kampen")).to_be_visible()
    assert (Pad.objects.get().totals, Pad.objects.get().is_over) == ([25, 271, 62], True)
    assert not scripted or violations(pad.page) == []


@pytest.mark.parametrize("control", ["#mark-hexagons3", "#opener1", "#adjust"])
def test_an_answer_to_an_earlier_tap_leaves_the_focus_where_it_is(visit, control):
    table = visit(path="/pointblok/")
    pad = PadPage(table)
    pad.press("Mormor", *"000")
    pad.has_totals(40, 0, 0)
    line = table.hold_requests("**/pointblok/*/")
    pad.press("#draw", *"455")
    if control == "#opener1":  # axe could outlast the held request's time limit.
        pad.end_round(with_axe=False, sum0="1", sum2="1")
    while not line.held:
        pad.page.wait_for_timeout(10)
    pad.page.locator(control).focus()
    with table.swap():
        line.held.pop().continue_()
    expect(pad.page.locator(control)).to_be_focused()


def test_an_answer_waits_while_space_is_held_on_a_key(visit):
    table = visit(path="/pointblok/")
    pad, page = PadPage(table), table.page
    line = table.hold_requests("**/pointblok/*/")
    pad.press("Mormor")
    pad.button("3").focus()
    page.keyboard.down("Shift")
    page.keyboard.down("Space")
    page.keyboard.up("Shift")  # Another key's release must not end the hold.
    page.wait_for_timeout(200)
    page.evaluate("addEventListener('htmx:afterRequest', () => (window.isAnswered = true))")
    line.open()
    page.wait_for_function("() => window.isAnswered")
    with table.swap():
        page.keyboard.up("Space")
    expect(page.locator(".typed")).to_have_accessible_name("Tastet: 3")


def test_taps_on_a_bad_connection_are_neither_lost_nor_doubled(visit):
    pad = PadPage(visit(path="/pointblok/"))
    page = pad.page
    pad.press("Mormor", *"555")
    pad.has_totals(25, 0, 0)

    def lose_the_answer(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    page.route("**/pointblok/*/", lose_the_answer)
    pad.press(*"123", "#draw", "#draw", *"444")
    expect(page.locator("#unsaved")).to_contain_text("4 linjer er ikke gemt endnu")
    expect(page.locator("#tur")).to_have_text("Mormor har turen")
    page.reload()
    expect(page.locator("#unsaved")).to_contain_text("4 linjer er ikke gemt endnu")
    page.unroute_all(behavior="wait")
    page.evaluate("dispatchEvent(new Event('online'))")
    pad.has_totals(25, 6, 2)
    expect(page.locator("#unsaved")).to_be_empty()
