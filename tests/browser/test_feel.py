import pytest
from playwright.sync_api import expect

from tests.positions import can_place, find

pytestmark = pytest.mark.one_database


def test_a_tap_shows_before_the_server_answers(visit):
    table = visit(find(can_place))
    table.page.route("**/spil/**", lambda route: None)
    tile = table.fitting.first
    expect(tile).to_have_css("box-shadow", "none")
    tile.click()
    expect(tile).not_to_have_css("box-shadow", "none")


def test_the_theme_follows_the_system(visit):
    def lightness(scheme):
        page = visit(color_scheme=scheme).page
        card = page.locator(".card").first
        colour = card.evaluate("(card) => getComputedStyle(card).backgroundColor")
        return int(colour[4:].split(",")[0])

    assert lightness("dark") < 50 < 200 < lightness("light")


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_cues_differ_in_shape_as_well_as_colour(visit, forced_colors):
    table = visit(find(can_place), forced_colors=forced_colors)
    table.tap(table.fitting)
    page = table.page
    expect(page.locator(".stuck svg").first).to_have_css("transform", "none")
    expect(page.locator(".fits svg").last).not_to_have_css("transform", "none")
    expect(page.locator('#bord use[href="#face-ida"]')).to_have_count(1)
    frame = ("outline-style", "none") if forced_colors == "active" else ("box-shadow", "none")
    expect(page.locator('[aria-pressed="true"]')).not_to_have_css(*frame)


def test_dark_reader_is_told_that_we_have_a_dark_mode(visit):
    expect(visit().page.locator("head > meta[name=darkreader-lock]")).to_be_attached()
