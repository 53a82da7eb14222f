import pytest
from playwright.sync_api import expect

from games.engine import Placement
from tests.browser.table import GAME, become, violations
from tests.positions import can_go_out, find, mellem_move, passing_up_a_hexagon
from tests.study.helpers import Mistake


@pytest.mark.parametrize("scripted", [True, False])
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
    page.get_by_text("Flere træk at lære af").click(timeout=60_000)
    card = page.locator(".quiz", has_text="Det lukker en sekskant").first
    expect(card.get_by_text("Det lukker en sekskant")).to_be_hidden()
    card.get_by_text("Vis svaret").click()
    expect(card.locator(".better").first).to_be_visible()
    card.get_by_role("link", name="Se trækket").click()
    expect(caption).to_contain_text("Kan du finde et bedre træk?")
    expect(page.locator("#bord .wrong")).to_be_in_viewport()

    table.button("Til starten").click()
    expect(caption).to_have_text("Brikkerne er delt ud.")
    table.button("Næste træk").click()
    expect(caption).to_contain_text("åbnede med")
    if scripted:
        table.press("ArrowRight")
        expect(page.locator(".lead-chart figcaption")).to_contain_text("efter 2 af")
        table.press("ArrowLeft")
        expect(page.locator("#bord .tile.latest")).to_have_count(1)
        expect(table.button("Næste træk")).to_be_focused()
        assert violations(page) == []


def assert_fails_aloud_and_recovers(page, pattern, tap):
    page.route(pattern, lambda route: route.abort() if is_htmx(route) else route.continue_())
    tap()
    expect(page.get_by_role("alert")).to_contain_text("ingen forbindelse")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.unroute(pattern)
    page.get_by_role("button", name="Prøv igen", exact=True).click()
    expect(page.get_by_role("alert")).to_have_count(0)


def is_htmx(route):
    return "hx-request" in route.request.headers


def test_a_review_and_its_stepper_tell_of_failures_and_count_every_tap(visit):
    table = visit(current := find(can_go_out))
    table.place(mellem_move(current))
    page, step = table.page, table.page.locator(".lead-chart figcaption")
    assert_fails_aloud_and_recovers(page, GAME, page.get_by_role("link", name="Gennemgang").click)

    table.button("Næste træk").wait_for(timeout=60_000)
    table.tap(page.locator(".steps button").first)
    assert_fails_aloud_and_recovers(page, GAME, table.button("Næste træk").click)
    expect(step).to_contain_text("efter 1 af")

    line = table.hold_requests()
    for _ in range(10):
        table.button("Næste træk").click()
    line.open()
    expect(step).to_contain_text("efter 11 af")


@pytest.fixture
def stepping(visit, visitor):
    mistake, table = Mistake(visitor), visit()
    become(table.page, visitor)
    return table, mistake


def test_taps_without_a_network_skip_no_step(stepping):
    table, mistake = stepping
    page = table.page
    page.goto(f"{mistake.round.get_absolute_url()}?traek=5")
    page.route(GAME, lambda route: route.abort())
    for _ in range(3):
        page.evaluate("document.querySelector('.failure')?.remove()")
        table.button("Næste træk").click()
        expect(page.get_by_role("alert")).to_be_visible()
    page.unroute(GAME)
    table.tap("Næste træk")
    expect(page.locator(".lead-chart figcaption")).to_contain_text("efter 6 af")


def test_only_the_better_move_has_a_star_where_two_moves_are_compared(stepping):
    table, mistake = stepping
    last = max(each.move_index for each in mistake.review.grades if each.verdict.is_fault)
    table.page.goto(f"{mistake.round.get_absolute_url()}?traek={last}")
    expect(table.page.locator("#bord .emblem:not(.marks *)").first).to_be_attached()
    expect(table.page.locator("#bord .emblem:visible")).to_have_count(2)
