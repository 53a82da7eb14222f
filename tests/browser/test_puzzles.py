import pytest
from playwright.sync_api import expect

from games.display.hand import spell_attempt
from games.display.svg import bounds
from games.engine import Placement
from games.engine.tiles import SPELLING
from games.study.exercises import placement
from games.study.models import PuzzleResult
from games.study.puzzles import Kind, Progress, next_puzzle, shipped_puzzles
from tests.browser.fingers import drag
from tests.browser.table import inside, middle, violations
from tests.browser.wary import assert_wary
from tests.positions import can_place, find, passing_up_a_hexagon
from tests.study.helpers import first_of, wrong_move


def pick_up(page, spelled):
    """Returns the slot for that move, lit or not."""
    move = placement(spelled)
    page.locator(f'.piece[value="{SPELLING[move.tile]}"]').click()
    return slot_for(page, move)


def slot_for(page, move):
    return page.locator(
        f'.spot[value$="{move}"], .spot[value$="{spell_attempt(move.tile, move.cell)}"]'
    )


@pytest.mark.parametrize("scripted", [True, False])
def test_one_tap_starts_and_a_wrong_try_then_the_right_one_lead_on(visit, scripted):
    puzzle, page = next_puzzle({}), visit(path="/opgaver/", java_script_enabled=scripted).page
    page.get_by_role("link", name="Start").click()
    expect(page.get_by_role("button", name="Vis løsningen")).to_be_in_viewport(ratio=1)
    pick_up(page, wrong_move(puzzle)).click()
    expect(page.locator("#feedback")).to_contain_text("Prøv igen")
    pick_up(page, puzzle.answers[0]).click()
    expect(page.locator("#feedback")).to_contain_text("Flot!")
    page.get_by_role("link", name="Næste opgave").click()
    expect(page.get_by_role("heading", name="Slutspil")).to_be_visible()
    page.get_by_role("link", name="Alle opgaver").click()
    expect(page.get_by_text("Du har løst 1 af")).to_be_visible()


@pytest.mark.parametrize("scripted", [True, False])
def test_with_bekraeft_traek_a_stray_tap_is_no_try(visit, scripted):
    puzzle = first_of(Kind.BONUS)
    path, on = f"/opgaver/{puzzle.id}/", ["confirm_moves"]
    table = visit(find(can_place), path=path, on=on, java_script_enabled=scripted)
    for move in map(placement, (wrong_move(puzzle), puzzle.answers[0])):
        table.tap(table.tile(move.tile))
        table.tap(slot_for(table.page, move))
        expect(table.page.locator("#bord .preview")).to_be_in_viewport()
        expect(table.button("Læg her")).to_be_in_viewport(ratio=1)
    table.tap("Læg her")
    assert list(PuzzleResult.objects.values_list("outcome", flat=True)) == [Progress.FIRST_TRY]


def test_the_tap_that_opens_a_puzzle_cannot_also_show_its_solution(visit):
    table = visit(path="/opgaver/")
    assert_wary(table, "/opgaver/1/", "Vis løsningen")


def test_the_tightest_bonus_puzzle_has_slots_that_can_be_hit(visit):
    """axe measures a triangle by its box, and those of neighbours overlap on a large table."""

    def crowding(puzzle):
        view = puzzle.replay().view()
        return bounds(view.table.slots).height, view.hand.bit_count()

    bonuses = (each for each in shipped_puzzles().values() if each.kind is Kind.BONUS)
    puzzle = max(bonuses, key=crowding)
    table = visit(path=f"/opgaver/{puzzle.id}/")
    with table.swap():
        slot = pick_up(table.page, puzzle.answers[0])
    assert slot.bounding_box()["width"] >= 39


@pytest.mark.parametrize("kind", Kind)
def test_a_puzzle_is_solved_by_keyboard_and_passes_axe(visit, kind):
    puzzle = first_of(kind)
    page, move = visit(path=f"/opgaver/{puzzle.id}/").page, placement(puzzle.answers[0])

    def reach_and_press(key, *values):
        for _ in range(80):
            if page.evaluate("document.activeElement.value?.replace('try:', '')") in values:
                return page.keyboard.press("Enter")
            page.keyboard.press(key)
        pytest.fail(f"{key} never reached {values}")

    assert violations(page) == []
    reach_and_press("ArrowRight", SPELLING[move.tile])
    expect(page.locator("#announcer")).not_to_be_empty()
    assert violations(page) == []
    reach_and_press("Tab", str(move), spell_attempt(move.tile, move.cell))
    expect(page.get_by_role("link", name="Næste opgave")).to_be_focused()
    assert violations(page) == []


@pytest.mark.parametrize("kind", Kind)
def test_the_largest_table_has_slots_that_can_be_hit(visit, kind):
    of_kind = [each for each in shipped_puzzles().values() if each.kind is kind]
    puzzle = max(of_kind, key=lambda each: bounds(each.replay().view().table.tiles).width)
    table = visit(path=f"/opgaver/{puzzle.id}/")
    with table.swap():
        slot = pick_up(table.page, puzzle.answers[0])
    assert slot.bounding_box()["height"] >= 24


def test_a_puzzle_opens_with_every_slot_in_view(visit):
    table = visit(path="/opgaver/373/")
    table.hold_requests("**/opgaver/**")
    for move in shipped_puzzles()[373].costs:
        slot = pick_up(table.page, move).bounding_box()
        assert inside(slot, table.box("#bord"))
        assert slot["height"] >= 24


@pytest.mark.parametrize(
    ("path", "move"),
    [("/opgaver/373/", shipped_puzzles()[373].answers[0]), ("/oevelser/spejlvendt/", None)],
)
def test_a_tile_lights_its_slots_at_once_and_can_be_dragged_there(visit, path, move):
    table = visit(path=path)
    line = table.hold_requests(f"**{path}*")
    tile = table.tile(placement(move).tile) if move else table.fitting
    tile.click()
    slot = table.slot(move) if move else table.slots.first
    with table.swap():
        expect(slot).to_be_visible()
        line.open()
    drag(table, middle(tile.bounding_box()), middle(slot.bounding_box()))
    expect(table.page.locator("#feedback")).to_contain_text("Flot!")


def test_a_try_that_fails_says_so_and_is_sent_again(visit):
    puzzle = first_of(Kind.BONUS)
    page = visit(path=f"/opgaver/{puzzle.id}/").page
    (slot := pick_up(page, puzzle.answers[0])).wait_for()
    page.route("**/opgaver/*/", lambda route: route.abort(), times=1)
    slot.click()
    expect(page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    expect(page.locator("#feedback")).to_contain_text("Flot!")


def test_from_a_review_to_another_try_and_back(visit):
    ended = passing_up_a_hexagon()
    last = max(index for index, event in enumerate(ended.events) if event.seat == 0)
    table, move = visit(ended.after(last)), ended.moves[last]
    table.place(move) if isinstance(move, Placement) else table.tap("Pas")
    page = table.page
    page.get_by_role("link", name="Gennemgang").click()
    page.get_by_text("Flere træk at lære af").click(timeout=60_000)
    card = page.locator(".quiz", has_text="Det lukker en sekskant").first
    card.get_by_role("link", name="Prøv igen herfra").click()
    table.button("Vis løsningen").click()
    expect(page.locator("#feedback")).to_contain_text("Det lukker en sekskant")
    page.locator(".onwards").get_by_role("link", name="Til gennemgangen").click()
    expect(page.locator("#caption")).to_contain_text("Kan du finde et bedre træk?")
