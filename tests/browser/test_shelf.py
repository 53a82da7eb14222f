"""Min side, the settings and the move code on a small phone."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from daily import clock
from games.models import Game, Player, Seat, SeatRound, WeekResult
from tests.benchmarks.filling import add_games
from tests.browser.table import become, violations
from tests.browser.test_layout import double_the_text
from tests.families.helpers import family_of

pytestmark = pytest.mark.one_database


def test_three_years_fit_two_screens_and_a_badge_is_explained_in_place(visit):
    page = visit().page
    _, keen = family_of("Oldemor Margrete")
    days = [clock.today() - timedelta(days=back) for back in range(3 * 365)]
    add_games((keen.player.pk, day) for day in [*days, None])
    Game.objects.solo().update(target=400)
    Seat.objects.filter(game__target=400).update(aided=True, score=1234)
    SeatRound.objects.filter(seat__aided=True).update(score=345, best_move=115)
    place = keen.player.memberships.get()
    WeekResult.objects.create(place=place, monday=days[-1], points=9, won=True)
    become(page, keen)
    page.goto("/mig/")
    expect(page.get_by_text("Tidligere måneder")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") <= 1280
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []

    page.evaluate("scrollTo(0, 100)")
    badge = page.locator("[for=badge-house]")
    where = badge.bounding_box()
    badge.click()
    expect(page.get_by_text("Vind over mindst tre")).to_be_in_viewport()
    assert badge.bounding_box() == where

    double_the_text(page)
    for path in ("/mig/", "/statistik/", "/statistik/spil/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page) == []


def test_a_flipped_switch_stays_in_sight_in_its_fold(visit):
    page = visit(path="/mig/indstillinger/", java_script_enabled=False).page
    page.get_by_text("Flere indstillinger").click()
    for name, state in (("Bogstavtaster", "false"), ("Find selv", "true"), ("Lyd", "true")):
        switch = page.get_by_role("switch", name=name)
        with page.expect_navigation():
            switch.click()
        expect(switch).to_have_attribute("aria-checked", state)
        expect(switch).to_be_in_viewport(ratio=1)
    assert Player.objects.values_list("letter_keys", "finds_self").get() == (False, True)


def test_a_wrong_move_code_is_seen_with_the_text_doubled(visit):
    page = visit().page
    double_the_text(page)
    page.goto("/flyt/")
    page.get_by_label("Kode eller link").fill("AAAA AAAA")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Kode eller link")).to_have_accessible_description(
        "Koden er skrevet forkert, brugt eller udløbet."
    )
