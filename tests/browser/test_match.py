import re
from random import Random

import pytest
from playwright.sync_api import expect

from games.engine import Deal
from games.models import Game
from games.tables import setup, solo, turns
from tests.browser.table import DESKTOP, LANDSCAPE, PHONE, TABLET, inside
from tests.positions import can_place, crowded, find, mellem_move


@pytest.mark.parametrize(("scripted", "opponents"), [(True, 2), (False, 1)])
def test_a_whole_match(visit, monkeypatch, scripted, opponents):
    deals = Random(4)
    for dealer in (setup, solo, turns):
        monkeypatch.setattr(dealer, "fresh_deal", lambda count, rules: Deal.shuffled(count, deals))
    table = visit(java_script_enabled=scripted)
    table.page.locator(f'[name=opponents][value="{opponents}"]').check()
    with table.page.expect_navigation():
        table.button("Spil").click()

    table.play_to_the_end()

    game = Game.objects.get()
    totals = game.current_round().totals
    assert (game.status, len(totals)) == ("finished", opponents + 1)
    assert max(totals) >= game.target == 200
    expect(table.page.get_by_role("heading", name=re.compile("vandt kampen"))).to_be_visible()
    table.page.get_by_text("Se regnskabet").click()
    expect(table.page.locator("tfoot tr").last).to_contain_text(str(max(totals)))


def test_ny_kamp_can_be_called_off(visit):
    table = visit(find(can_place))
    table.from_the_dots("Ny kamp")
    table.tap("Nej, fortsæt")
    expect(table.fitting.first).to_be_visible()
    table.from_the_dots("Ny kamp")
    with table.page.expect_navigation():
        table.button("Opgiv og spil").click()
    assert [game.status for game in Game.objects.order_by("pk")] == ["abandoned", "playing"]


@pytest.mark.parametrize(
    ("size", "share"), [(PHONE, 0.42), (LANDSCAPE, 0.28), (TABLET, 0.48), (DESKTOP, 0.48)]
)
def test_the_game_fits_the_screen_and_the_table_gets_its_share(visit, size, share):
    current = find(crowded, players=4)
    table = visit(current, size=size, off=["teaches"])
    before = table.box("#bord")
    table.tap(table.tile(mellem_move(current).tile))
    screen = {"x": 0, "y": 0, "width": size[0], "height": size[1]}
    for part in table.page.locator("#bord, .seat, .hand, .actions > :visible, .log, .prompt").all():
        assert inside(part.bounding_box(), screen)
    assert table.page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert table.box("#bord") == before
    assert before["width"] * before["height"] >= share * size[0] * size[1]
