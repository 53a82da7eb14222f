import pytest
from playwright.sync_api import expect

from games.engine import Placement
from tests.browser.table import violations
from tests.positions import passing_up_a_hexagon


@pytest.mark.parametrize("scripted", [True, False])
@pytest.mark.slow
def test_from_a_rounds_result_to_its_lessons_and_through_its_moves(visit, scripted):
    ended = passing_up_a_hexagon()
    last = max(index for index, event in enumerate(ended.events) if event.seat == 0)
    table = visit(ended.after(last), java_script_enabled=scripted)
    move = ended.moves[last]
    table.place(move) if isinstance(move, Placement) else table.tap("Pas")
    page, caption = table.page, table.page.locator("#caption")

    page.get_by_role("link", name="Gennemgang").click()
    if not scripted:
        table.button("Vis gennemgangen").click()
    page.get_by_role("button", name="Det lukker en sekskant").first.click()
    expect(caption).to_contain_text("Det lukker en sekskant")
    expect(page.locator("#bord .better")).to_be_in_viewport()

    table.button("Til starten").click()
    expect(caption).to_have_text("Brikkerne er delt ud.")
    table.button("Næste træk").click()
    expect(caption).to_contain_text("åbnede med")
    if scripted:
        table.press("ArrowRight")
        expect(page.locator("figcaption")).to_contain_text("efter 2 af")
        table.press("ArrowLeft")
        expect(page.locator("#bord .tile.latest")).to_have_count(1)
        expect(table.button("Næste træk")).to_be_focused()
        assert violations(page) == []
