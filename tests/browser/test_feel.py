import pytest
from playwright.sync_api import expect

from games.engine import Placement
from tests.positions import can_close_hexagon, can_place, find, mellem_move

pytestmark = pytest.mark.one_database

MOTION = {"reduced_motion": "no-preference"}


def test_a_tap_shows_before_the_server_answers(visit):
    table = visit(find(can_place))
    table.page.route("**/spil/**", lambda route: None)
    tile = table.fitting.first
    expect(tile).to_have_css("box-shadow", "none")
    tile.click()
    expect(tile).not_to_have_css("box-shadow", "none")


def test_the_computers_tiles_appear_in_turn_and_never_block_a_tap(visit):
    current = find(can_place, players=4)
    table = visit(current, **MOTION)
    table.place(mellem_move(current))
    delays = table.page.locator("#bord .cued:has(.tile)").evaluate_all(
        "cued => cued.map(each => parseFloat(getComputedStyle(each).animationDelay))"
    )
    new = table.saved().moves[len(current.moves) :]
    assert len(delays) == sum(isinstance(move, Placement) for move in new) > 2
    assert delays == sorted(set(delays))

    table.page.evaluate("document.getAnimations().forEach(animation => animation.pause())")
    table.tap(table.page.locator(".piece"))
    expect(table.page.locator(".cued")).to_have_count(0)


@pytest.mark.parametrize(("options", "moving"), [(MOTION, True), ({}, False)])
def test_a_hexagon_is_celebrated_in_place_and_reduced_motion_is_respected(visit, options, moving):
    current = find(can_close_hexagon)
    table = visit(current, **options)
    table.place(mellem_move(current))
    expect(table.page.locator("#bord .cheer").first).to_have_text("Sekskant +50")
    assert bool(table.page.evaluate("document.getAnimations().length")) == moving


def test_the_theme_follows_the_system(visit):
    def lightness(scheme):
        page = visit(color_scheme=scheme).page
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert lightness("dark") < 50 < 200 < lightness("light")


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_cues_differ_in_shape_as_well_as_colour(visit, forced_colors):
    table = visit(find(can_place), forced_colors=forced_colors)
    table.tap(table.fitting)
    page = table.page
    expect(page.locator(".dim .face").first).not_to_have_css("stroke-dasharray", "none")
    expect(page.locator(".fits .face").first).to_have_css("stroke-dasharray", "none")
    expect(page.locator("#bord .latest circle")).to_have_count(1)
    expect(page.locator("#draw")).to_have_css("border-top-style", "dashed")
    frame = ("border-top-width", "0px") if forced_colors == "active" else ("box-shadow", "none")
    expect(page.locator('[aria-pressed="true"]')).not_to_have_css(*frame)
