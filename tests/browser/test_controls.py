import re

import pytest
from playwright.sync_api import expect

from games.display.hand import fitting_tiles
from games.engine import DRAW, PASS, Placement
from games.engine.tiles import members
from games.words.descriptions import misfit
from tests.browser.fingers import drag
from tests.positions import (
    can_place,
    find,
    mellem_move,
    must_draw,
    opens_with_a_choice,
    three_draws_ahead,
)

pytestmark = [pytest.mark.one_database, pytest.mark.quick]


def test_tip_chooses_a_tile_and_lights_its_slot(visit):
    table = visit(find(can_place))
    table.tap("Tip")
    expect(table.page.locator('[aria-pressed="true"]')).to_have_count(1)
    expect(table.prompt).to_contain_text("Tip:")
    tip = table.slots.get_attribute("value")
    table.tap(table.slots)
    assert tip in map(str, table.saved().moves)


def test_fortryd_takes_the_move_and_the_reply_back(visit):
    current = find(can_place)
    table = visit(current)
    table.place(mellem_move(current))
    table.tap("Fortryd")
    assert table.saved().moves == current.moves
    expect(table.tile(mellem_move(current).tile)).to_be_visible()


def test_an_opening_is_previewed_turned_and_laid(visit):
    current = find(opens_with_a_choice)
    table = visit(current)
    table.place(mellem_move(current))
    table.tap("Drej")
    turned = current.legal_moves()[1]
    expect(table.page.locator(".preview")).to_have_text("".join(map(str, turned.numbers)))
    assert table.saved().moves == []
    table.tap("Læg her")
    assert table.saved().moves[0] == turned


def test_with_find_selv_drej_turns_the_chosen_tile_in_the_hand(visit):
    current = find(lambda view: can_place(view) and len(set(view.placements()[0].numbers)) == 3)
    table, tile = visit(current, on=["finds_self"]), current.legal_moves()[0].tile
    expect(table.button("Drej")).to_be_hidden()
    table.tap(table.tile(tile))
    a, b, c = table.tile(tile).text_content()
    table.tap("Drej")
    expect(table.tile(tile)).to_have_text(c + a + b)
    expect(table.slots.first).to_be_visible()


def test_bekraeft_traek_previews_every_placement(visit):
    current = find(can_place)
    table = visit(current)
    table.flip("Bekræft træk")
    table.place(mellem_move(current))
    assert table.saved().moves == current.moves
    table.tap("Læg her")
    assert mellem_move(current) in table.saved().moves


def test_a_mirror_image_is_explained_and_pointed_out(visit):
    def mirrored(view):
        misfits = members(view.hand & ~fitting_tiles(view))
        return [tile for tile in misfits if "spejlvendt" in misfit(view, tile).reason]

    current = find(mirrored)
    table = visit(current)
    tile = table.tile(mirrored(current.view())[0])
    expect(tile).to_have_attribute("aria-label", re.compile("passer ikke$"))
    table.tap(tile)
    expect(table.prompt).to_contain_text("spejlvendt")
    expect(table.page.locator(".refused")).to_be_in_viewport()


def test_bliv_ved_stops_at_a_tile_that_fits(visit):
    def first_draw_fits(seed):
        current = find(must_draw, start=seed)
        current.play(DRAW)
        return isinstance(current.legal_moves()[0], Placement)

    current = find(must_draw, start=next(filter(first_draw_fits, range(50))))
    table = visit(current, off=["draws_on"])
    table.tap("Bliv ved")
    assert table.saved().moves == [*current.moves, DRAW]
    expect(table.fitting).to_have_count(1)


@pytest.mark.parametrize("on", [[], ["finds_self"], ["confirm_moves"]])
@pytest.mark.parametrize("position", [can_place, must_draw, opens_with_a_choice])
def test_at_most_five_buttons_show_during_a_turn(visit, position, on):
    table = visit(current := find(position), on=on)
    buttons = table.page.locator("#game button:not(.piece, .spot, .marker):visible")
    counts = [buttons.count()]
    table.tap(
        table.tile(current.view().placements()[0].tile) if position is not must_draw else "Brik"
    )
    counts.append(buttons.count())
    drag(table, (20, 200), (40, 220))
    expect(table.button("Midt")).to_be_visible()
    assert max(counts) <= 5
    assert buttons.count() == counts[-1] + 1  # Midt takes no other button's place.


def test_one_fortryd_takes_back_all_that_one_press_drew(visit):
    table = visit(current := three_draws_ahead())
    table.tap("Træk")
    assert table.saved().moves[len(current.moves) :][:4] == [DRAW, DRAW, DRAW, PASS]
    table.tap("Fortryd")
    assert table.saved().moves == current.moves


def test_a_lone_fitting_tile_is_picked_up_when_that_is_asked_for(visit):
    current = find(lambda view: can_place(view) and fitting_tiles(view).bit_count() == 1)
    table = visit(current, off=["picks_up"])
    expect(table.chosen).to_have_count(0)
    table.flip("Vælg brikken for mig")
    expect(table.fitting).to_have_attribute("aria-pressed", "true")
    table.press("Escape")
    expect(table.chosen).to_have_count(0)
    table.page.reload()
    table.tap(table.slot(mellem_move(current)))
    assert mellem_move(current) in table.saved().moves
