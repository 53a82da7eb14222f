"""What a review or a puzzle says is on screen together with what it speaks of."""

from datetime import date

import pytest
from playwright.sync_api import expect

from daily import deals
from games.display.svg import bounds
from games.people.searches import Searches
from games.study.puzzles import Kind, shipped_puzzles, task_of
from tests.browser.table import PHONE, become, inside, violations
from tests.browser.test_layout import double_the_text
from tests.positions import finished
from tests.study.helpers import Mistake

SIZES = [PHONE, PHONE[::-1]]


def assert_staged(table):
    page = table.page
    window = {"x": 0, "y": 0, **page.viewport_size}
    window["height"] -= page.evaluate(
        "parseFloat(getComputedStyle(document.body).getPropertyValue('--tabs-height'))"
    )
    for part in ("#bord", "#caption", ".steps", ".slider"):
        assert inside(table.box(part), window), part
    assert table.box("#bord")["height"] >= 130
    assert page.evaluate("document.documentElement.scrollWidth") == window["width"]


@pytest.mark.parametrize("scripted", [True, False])
@pytest.mark.parametrize("size", SIZES)
def test_a_reviews_caption_is_on_screen_with_its_table_and_buttons(visit, visitor, size, scripted):
    mistake, table = Mistake(visitor), visit(size=size, java_script_enabled=scripted)
    crowded = visitor.having_played(finished(players=6)).rounds.get().get_absolute_url()
    visitor.post(crowded)
    become(table.page, visitor)
    for url, step in [(mistake.round.get_absolute_url(), mistake.grade.move_index), (crowded, 0)]:
        table.page.goto(f"{url}?traek={step}#game")
        assert_staged(table)
        for button in ("Næste træk", "Til slutningen"):
            table.tap(button)
            assert_staged(table)


@pytest.mark.parametrize("size", SIZES)
def test_the_best_line_opens_with_its_caption_table_and_buttons_on_screen(visit, size):
    deals.work_out(date(2026, 2, 3), Searches())
    table = visit(path="/dagens-runde/2026-02-03/bedste-spil/?traek=1", size=size)
    assert_staged(table)
    table.tap("Til slutningen")
    assert_staged(table)
    assert violations(table.page) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_review_with_every_fold_open_passes_axe_and_fits_doubled_text(visit, visitor, theme):
    mistake, table = Mistake(visitor), visit(color_scheme=theme)
    page, step = table.page, mistake.grade.move_index
    become(page, visitor)
    paths = [f"/spil/{mistake.game.pk}/gennemgang/", "/opgaver/"]
    paths.append(f"{mistake.round.get_absolute_url()}?traek={step}#game")
    unfold = "document.querySelectorAll('details').forEach((each) => { each.open = true; })"
    for path in paths:
        page.goto(path)
        page.evaluate(unfold)
        assert violations(page) == [], path
    double_the_text(page)
    for path in paths:
        page.goto(path)
        page.evaluate(unfold)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    page.evaluate("document.querySelector('#game').scrollIntoView()")
    assert_staged(table)


def test_a_solved_puzzle_has_its_answer_and_the_move_that_it_beats_in_view(visit):
    def spread(puzzle):
        task = task_of(puzzle)
        return bounds([task.solution.cell, task.rival.cell])

    boxes = {p.id: spread(p) for p in shipped_puzzles().values() if p.kind is Kind.BEST}
    table = visit()
    for side in ("width", "height"):
        table.page.goto(f"/opgaver/{max(boxes, key=lambda each: getattr(boxes[each], side))}/")
        table.tap("Vis løsningen")
        expect(table.page.locator("#feedback")).to_contain_text("ved krydset")
        for tile in (".wrong", ".better"):
            assert inside(table.box(f"#bord {tile}"), table.box("#bord")), (side, tile)
