"""The form for playing with others, and what it and a first match say that they will deal."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.people.middleware import DEVICE_COOKIE
from tests.browser.table import violations
from tests.browser.test_layout import double_the_text
from tests.families.helpers import family_of
from tests.saved import new_device, new_guest
from tests.tables.helpers import finished_match

SMALL = (360, 640)


def open_as(visit, cookie, path, **options):
    page = visit(path="/regler/", size=SMALL, **options).page
    page.context.add_cookies([{"name": DEVICE_COOKIE, "value": cookie, "url": page.url[:-7]}])
    page.goto(path)
    return page


def expect_offer(page, buttons, length):
    expect(page.locator(".who").get_by_role("button")).to_have_text(buttons)
    said = re.compile(rf"Standard,\s+{length}\s*$")
    expect(page.locator(".variant summary")).to_have_accessible_name(said)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_buttons_and_the_length_follow_the_faces(visit, scripts):
    _, mormor, _, far = family_of("Mormor", "Emma", "Far")
    tablet = new_device(new_guest(name="Ib")[0], far.player, mormor.player)
    page = open_as(visit, tablet, "/sammen/", java_script_enabled=scripts)
    expect_offer(page, ["Inviter"], "én runde")
    for name, buttons, length in [
        ("Emma", ["Spil med dem"], "én runde"),
        ("Far", ["Spil med dem", "Spil her"], "én runde ?, men her til 400 point"),
        ("Ib", ["Spil her"], "til 400 point"),
        ("link", ["Inviter"], "én runde"),
    ]:
        page.get_by_role("checkbox", name=name).check()
        expect_offer(page, buttons, length)
        page.get_by_role("checkbox", name=name).uncheck()

    page.get_by_role("checkbox", name="Emma").check()
    page.get_by_role("checkbox", name="gæst").check()
    expect(page.get_by_text("Vælg enten")).to_be_visible()
    page.get_by_role("checkbox", name="Emma").uncheck()
    page.get_by_role("button", name="Spil her").click()
    expect(page.get_by_label("Gæstens navn")).to_be_focused()
    if scripts:
        assert violations(page) == []
        page.get_by_text("Flere spillere").click()
        double_the_text(page)
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL[0]
    page.get_by_label("Gæstens navn").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.locator("#screen")).to_be_visible()
    game = Game.objects.get()
    assert (game.target, [seat.name for seat in game.seat_list]) == (400, ["Mormor", "Bo"])


def test_offered_lengths_become_nobodys_default(visit):
    page = visit(size=SMALL).page
    expect(page.get_by_role("radio", name="1 Ida", exact=True)).to_be_checked()
    page.get_by_role("button", name="Spil", exact=True).click()
    expect(page.locator("#screen")).to_be_visible()
    page.goto("/sammen/")
    page.get_by_label("Dit navn").fill("Bo")
    page.get_by_role("button", name="Inviter").click()
    expect(page.get_by_text("I spiller én runde.")).to_be_visible()
    first, table = Game.objects.order_by("pk")
    assert (first.target, table.target) == (200, None)
    for path in ("/pointblok/", f"{first.get_absolute_url()}?show=new_match"):
        page.goto(path)
        expect(page.get_by_text("Standard, til 400 point")).to_be_visible()
    page.get_by_role("button", name="Opgiv og spil").click()
    expect(page.get_by_text("Du opgav din forrige kamp")).to_be_visible()
    assert Game.objects.latest("pk").target == 400


def test_a_rematchs_choices_outlast_a_greeting(visit):
    game, mormor, emma = finished_match()
    page = open_as(visit, mormor.cookies[DEVICE_COOKIE].value, game.get_absolute_url())
    page.locator(".variant summary").click()
    page.get_by_role("radio", name="Én runde").check()
    emma.act(game, "say:thanks")
    expect(page.locator(".result").get_by_text("Tak for kampen")).to_be_attached()
    expect(page.get_by_role("radio", name="Én runde")).to_be_checked()
    assert violations(page) == []
    page.get_by_role("button", name="Omkamp").click()
    expect(page.get_by_text("Én runde ·")).to_be_visible()
    assert Game.objects.get(earlier=game).target is None
