"""The frame and the home, on a phone."""

import pytest
from playwright.sync_api import expect

from games.people.families import MOST_MEMBERS
from tests.browser.table import LANDSCAPE, PHONE, TABLET, become, violations
from tests.browser.test_layout import double_the_text
from tests.families.helpers import family_of, result
from tests.positions import can_place, find

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, TABLET])
@pytest.mark.parametrize("is_doubled", [False, True])
def test_playing_the_rules_and_the_archive_are_one_tap_away(visit, size, is_doubled):
    page = visit(find(can_place), size=size).page
    if is_doubled:
        double_the_text(page)
    for path in ("/", "/historie/"):
        page.goto(path)
        for name in ("Spil", "Regler", "Arkiv"):
            link = page.get_by_role("navigation", name="Hovedmenu").get_by_role("link", name=name)
            expect(link).to_be_in_viewport(ratio=1)


def test_the_tab_bar_gives_way_at_the_table(visit):
    page = visit(find(can_place)).page
    assert page.locator(".tabs").bounding_box()["y"] == 0
    page.goto("/regler/")
    bar = page.locator(".tabs").bounding_box()
    assert bar["y"] + bar["height"] == PHONE[1]


def test_a_familys_day_is_on_the_first_screen_and_its_pages_are_short(visit, clock):
    clock("2026-06-08 09:00")
    _, *members = family_of("Mormor", "Emma", "Far", "Morfar", "Frederikke")
    for day in (8, 15, 16):
        for margin, member in enumerate(members[day > 8 :]):
            result(member, f"2026-06-{day:02}", -margin)
    clock("2026-06-16 09:00")
    mormor, page = members[0], visit().page
    mormor.seated_at(find(can_place))
    become(page, mormor)
    page.goto("/")
    for text in ("Spil dagens runde", "Frederikke", "Du vandt sidste uge", "Fortsæt kampen"):
        box = page.get_by_text(text).bounding_box()
        assert box["y"] + box["height"] < page.locator(".tabs").bounding_box()["y"], text
    for path, screens in (("/", 2), ("/mig/", 2), ("/familien/", 2.5)):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollHeight") <= screens * PHONE[1], path
        assert violations(page) == [], path
    double_the_text(page)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.mark.parametrize("count", [7, 11, MOST_MEMBERS])
def test_a_large_familys_page_is_short_and_has_everyone_one_tap_away(visit, clock, count):
    clock("2026-06-08 09:00")
    names = [f"Emma {number}" for number in range(count)]
    _, *members = family_of(*names)
    for day in (8, 15, 16):
        for margin, member in enumerate(members[day == 16 :]):
            result(member, f"2026-06-{day:02}", margin)
    clock("2026-06-16 09:00")
    page = visit().page
    become(page, members[0])
    for path, screens in (("/", 2), ("/familien/", 2.5)):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollHeight") <= screens * PHONE[1], path
    clock("2026-06-15 09:00")
    page.reload()
    expect(page.locator(".coronation")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") <= 2.5 * PHONE[1]
    clock("2026-06-16 09:00")
    page.reload()
    in_the_race = page.locator(".race bdi:visible")
    expect(in_the_race).to_have_text([*names[:-4:-1], names[0]])
    page.get_by_text("Resten af stillingen").click()
    assert sorted(in_the_race.all_inner_texts()) == sorted(names)
    assert violations(page) == []
    if not page.locator(".company").count():
        page.get_by_role("link", name="Spil sammen").click()
    expect(page.locator(".company .kin")).to_have_count(count - 1)
