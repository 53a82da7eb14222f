"""Ida and a win, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import LANDSCAPE, MOTION, PHONE, become, violations
from tests.browser.test_layout import double_the_text
from tests.play.test_company import hexagon_in
from tests.positions import can_close_hexagon, can_go_out, crowded, find, mellem_move
from tests.saved import Visitor

pytestmark = pytest.mark.one_database


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] - 1 and other[start] < one[start] + one[size] - 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, (1280, 800)])
def test_her_remark_covers_neither_the_table_nor_the_prompt(visit, size):
    table = visit(current := find(can_close_hexagon), size=size, off=["teaches"], **MOTION)
    table.place(hexagon_in(current))
    expect(table.page.locator(".said[data-who=Ida]")).to_be_visible()
    bubble = table.box(".said[data-who=Ida]")
    assert not any(overlap(bubble, table.box(part)) for part in ("#bord", ".prompt", ".hand"))


def test_saying_yes_to_sound_keeps_the_hand_on_show(visit):
    table = visit(find(crowded), off=["teaches"])
    table.tap("Ja tak")
    expect(table.page.locator("#screen.sound .hand")).to_be_visible()
    expect(table.button("Ja tak")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
@pytest.mark.parametrize("is_doubled", [False, True])
@pytest.mark.parametrize("is_daily", [False, True])
def test_a_result_shows_both_scores_above_its_buttons(visit, size, is_doubled, is_daily):
    page, player = visit(size=size).page, Visitor().as_guest()
    if is_daily:
        game = player.play_daily()
    else:
        game = player.seated_at(current := find(can_go_out, carried=[500, 0]), level="let")
        player.act(game, mellem_move(current))
    become(page, player)
    page.goto(game.get_absolute_url())
    if is_doubled:
        double_the_text(page)
    for score in page.locator(".finishers strong").all():
        expect(score).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".sheet .primary:visible").first).to_be_in_viewport(ratio=0.95)
    if size == PHONE and not is_doubled:
        assert violations(page) == []


def test_back_folds_a_rematchs_choices_away(visit):
    table = visit(current := find(can_go_out, carried=[500, 0]), off=["picks_up"])
    table.place(mellem_move(current))
    table.page.locator(".next-terms summary").press("Enter")
    table.page.wait_for_function("() => history.state")
    expect(table.button("Ny kamp")).to_be_in_viewport(ratio=1)
    assert violations(table.page) == []
    table.page.go_back()
    expect(table.page.get_by_role("heading", name="Du vandt kampen!")).to_be_visible()
    expect(table.page.get_by_role("radio", name="Én runde")).to_be_hidden()
