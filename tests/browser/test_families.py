"""A family of five, each in a browser of their own."""

import re
from datetime import timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from daily import clock
from games.models import Game
from tests.browser.person import Person
from tests.browser.table import become, violations
from tests.browser.test_family_matches import play_on
from tests.browser.test_layout import double_the_text
from tests.browser.test_people import press
from tests.families.helpers import family_of, link_to, remove
from tests.pad.helpers import NAMES

pytestmark = pytest.mark.one_database


def standings(member, part="#contest"):
    member.page.goto("/familien/")
    return member.page.locator(part).inner_text()


def test_five_join_by_one_link_see_the_same_week_and_three_play_with_no_link(visit):
    founder = visit(path="/familien/")
    founder.page.locator("[name=family]").fill("Hansen")
    founder.page.locator("[name=name]").fill(NAMES[0])
    press(founder, "Opret familie")
    link = founder.page.get_by_text(re.compile(r"/familien/\w{16}")).inner_text()
    members = [founder]
    for name in NAMES[1:5]:
        members.append(member := visit(path=link, java_script_enabled=name != NAMES[2]))
        member.page.locator("[name=name]").fill(name)
        press(member, "Vær med")
    for member in members:
        member.page.goto("/dagens-runde/")
        press(member, "Spil")
        member.play_to_the_result()
    assert len({standings(member) for member in members}) == 1

    monday = clock.closes(clock.week_of(clock.today())[-1]) + timedelta(hours=6)
    with time_machine.travel(monday):
        (seen,) = {standings(member, "#last-week") for member in members}
        assert all(name in seen for name in NAMES[:5])
        assert violations(founder.page) == []

    for name in NAMES[1:3]:
        founder.page.get_by_role("checkbox", name=name).check()
    founder.page.locator(".variant summary").click()
    founder.page.get_by_role("radio", name="Én runde").check()
    press(founder, "Spil med dem")
    for guest in members[1:3]:
        guest.page.goto("/")
        press(guest, "Sæt dig ved bordet")
    people = [Person(each.page, each.scripted) for each in members[:3]]
    for person in people:
        person.await_table()
    assert play_on(people)
    assert Game.objects.by_link().get().status == "finished"

    founder.page.goto("/familien/")
    double_the_text(founder.page)
    assert founder.page.evaluate("document.documentElement.scrollWidth") == 360


SHOW = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.mark.parametrize("has_another", [False, True])
def test_an_open_tab_lets_go_of_a_family_that_its_person_is_no_longer_in(visit, has_another):
    family, mormor, emma, _ = family_of("Mormor", "Emma", "Far")
    if has_another:
        emma.post("/familien/", {"action": "found", "family": "Jensen"})
    page = visit().page
    become(page, emma)
    page.goto("/familien/")
    remove(mormor, family, emma)
    page.evaluate(SHOW)
    heading = "Jensen" if has_another else "Hvem i familien vinder ugen?"
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    expect(page.get_by_text("Mormor")).to_have_count(0)


def test_a_grandparent_with_a_new_tablet_gets_her_place(visit):
    family, far, _ = family_of("Far", "Mormor")
    tablet = visit(path=link_to(family)).page
    tablet.get_by_label("Dit navn").fill("Mormor")
    for label in ("Vær med", "Ja, men jeg har mistet den gamle"):
        with tablet.expect_navigation():
            tablet.get_by_role("button", name=label).first.click()
        assert violations(tablet) == []
    far.press(far.get("/"), "Giv pladsen")
    tablet.evaluate(SHOW)
    expect(tablet.get_by_text("Du er med som Mormor")).to_be_visible()
