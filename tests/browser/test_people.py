"""Two people on one tablet, a new phone, and pages that come back."""

import pytest
from playwright.sync_api import expect

from daily.models import Attempt
from games.models import Player
from tests.browser.table import become, violations
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor
from tests.tables.helpers import invite

RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"
SHOW = "document.dispatchEvent(new Event('visibilitychange'))"


def press(table, name):
    with table.page.expect_navigation():
        table.button(name).click()


def add_person(table, name):
    table.page.goto("/hvem/")
    table.page.locator("[name=name]").fill(name)
    press(table, "Ny spiller")


def test_two_people_on_a_tablet_get_a_daily_result_each(visit):
    tablet = visit()
    for name in ("Mormor", "Emma"):
        add_person(tablet, name)
        tablet.page.goto("/dagens-runde/")
        press(tablet, "Spil")
        tablet.play_to_the_result()
    expect(tablet.page.get_by_role("banner")).to_contain_text("Emma")
    results = Attempt.objects.filter(practice=False, seat__margin__isnull=False)
    assert sorted(results.values_list("player__name", flat=True)) == ["Emma", "Mormor"]
    tablet.page.goto("/hvem/")
    assert violations(tablet.page) == []


@pytest.mark.parametrize("scripted", [True, False])
def test_a_match_goes_on_on_a_new_phone_by_the_typed_code(visit, scripted):
    current = find(can_place)
    old = visit(current, path="/konto/", java_script_enabled=scripted)
    press(old, "Flyt til ny telefon")
    new = visit(path="/flyt/", java_script_enabled=scripted)
    new.page.locator("[name=code]").fill(old.page.locator(".aloud").inner_text().lower())
    with new.page.expect_navigation():
        new.page.keyboard.press("Enter")
    assert not scripted or violations(old.page) + violations(new.page) == []
    press(new, "Det er mig")
    new.page.goto("/")
    new.place(mellem_move(current))
    assert mellem_move(current) in old.saved().moves


def test_a_restored_page_shows_nothing_of_someone_who_has_left(visit):
    table = visit(find(can_place))
    other_tab = table.page.context.new_page()
    other_tab.goto("/hvem/")
    other_tab.locator("[name=name]").fill("Emma")
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Ny spiller").click()
    assert table.page.evaluate(f"{RESTORE}, document.body.hidden")
    expect(table.page.get_by_text("Nu er det Emma, der spiller")).to_be_visible()
    expect(table.fitting).to_have_count(0)
    assert Player.objects.count() == 2


@pytest.mark.parametrize("comes_back", [RESTORE, SHOW])
def test_a_list_is_fresh_when_it_comes_back(visit, visitor, comes_back):
    page = visit().page
    _, link = invite(visitor)
    become(page, visitor)
    page.goto("/spil/")
    expect(page.get_by_text("Venter på flere spillere")).to_be_visible()
    Visitor().post(link, {"name": "Emma"})
    page.evaluate(comes_back)
    expect(page.get_by_text("Du og Emma")).to_be_visible()
    expect(page.get_by_text("Venter på flere spillere")).to_have_count(0)
