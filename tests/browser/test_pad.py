"""A pad on the table, at 360 × 640, with a network."""

import pytest
from playwright.sync_api import expect

from games.pad.models import Pad
from tests.browser.pad import PadPage
from tests.browser.table import PHONE, inside, middle, violations
from tests.browser.test_small_screens import set_text

pytestmark = pytest.mark.one_database


def stored_totals(pad):
    if pad.scripted:
        pad.wait_until_saved()
    return Pad.objects.get().totals


@pytest.mark.parametrize("scripted", [True, False])
def test_a_whole_match_with_corrections(visit, scripted):
    pad = PadPage.start(visit(path="/pointblok/", java_script_enabled=scripted))
    pad.press("Emma", *"555", *"345", "Bro", "Træk", "Pas", *"111", "Fortryd", *"122")
    pad.has_totals(-15, 30, 52)
    pad.press(pad.line("Søren lagde 3-4-5"), "Sekskant")
    pad.end_round("Emma", "345012", 9)
    pad.has_totals(-15, 79, 62)
    pad.press("Glemt brik", "Mormor", *"444", "Justér point", "Søren", "7", "Træk fra")
    pad.has_totals(-3, 79, 55)

    pad.press("Mormor", *"000", *"455", "3 sekskanter")
    pad.end_round("Emma", 1, 2)
    expect(pad.page.get_by_role("heading", name="Emma vandt kampen")).to_be_visible()
    assert (stored_totals(pad), Pad.objects.get().is_over) == ([37, 271, 55], True)
    expect(pad.page.locator("#curves polyline")).to_have_count(3)
    assert "Emma 271, Søren 55, Mormor 37" in pad.page.locator("textarea").input_value()

    pad.press("Omkamp")
    expect(pad.page.locator(".latest-line b")).to_have_text("Omkamp! Sejre: Emma 1")
    pad.press("Søren", *"123", "Spillere og længde", "Afslut kampen nu")
    expect(pad.page.locator("#tally")).to_have_text("Sejre: Emma 1, Søren 1")
    expect(pad.page.locator("#earlier")).to_have_text("Kamp 1: Emma 271, Søren 55, Mormor 37")


@pytest.mark.parametrize("scripted", [True, False])
def test_people_come_go_and_change_places(visit, scripted):
    pad = PadPage.start(visit(path="/pointblok/", java_script_enabled=scripted))
    pad.press("Mormor", *"555", "Spillere og længde", "Søren Flyt op", "Emma Ret")
    pad.name("mormor")
    expect(pad.notice).to_contain_text("allerede en, der hedder mormor")
    pad.name("<b>Emilie")
    pad.press("Der kommer en mere")
    pad.name("Åse")
    pad.press("<b>Emilie Går hjem", "300", "Færdig")
    expect(pad.heading).to_have_text("Søren har turen")
    expect(pad.scorer("Åse")).to_contain_text("fra næste runde")
    pad.end_round("Ingen, spillet er låst", 9, 4)
    pad.press("Åse", *"111")
    assert pad.totals() == {"Mormor": 25, "Søren": 5, "<b>Emilie": 0, "Åse": 13}
    assert stored_totals(pad) == [25, 0, 5, 13]
    expect(pad.page.locator("#terms")).to_have_text("Standard, til 300 point.")


def test_a_correction_of_a_rounds_end_begins_with_the_hands_as_they_were(visit):
    pad = PadPage.start(visit(path="/pointblok/"))
    pad.press("Mormor", *"555")
    pad.end_round("Mormor", "345012", 9)
    pad.press(pad.line("sidste brik"), "Mormor", *"111", "Næste", "Regn ud")
    pad.has_totals(25 + 25 + 18 + 9, 0, 0)


def test_back_goes_one_hand_back_at_a_rounds_end(visit):
    pad = PadPage.start(visit(path="/pointblok/"))
    pad.press("Mormor", *"555", "Afslut runden", "Mormor", *"345", "Næste")
    pad.page.go_back()
    expect(pad.typed).to_have_accessible_name("Tastet: 3 4 5")


def test_axe_finds_nothing_at_any_step(visit):
    pad = PadPage.start(visit(path="/pointblok/"))
    steps = [[], ["Emma", *"555", *"345", "Bro"], ["Afslut runden"], ["Emma", *"1234"]]
    steps += [["Tast summen i stedet"], ["7", "Næste", *"111", "Regn ud"], ["Søren", *"123"]]
    steps += [[pad.line("Søren lagde")], ["Tilbage", "Spillere og længde", "Emma Går hjem"]]
    steps += [["Søren Ret"], ["Gem", "Afslut kampen nu"]]
    for presses in steps:
        pad.press(*presses)
        assert violations(pad.page) == [], presses
    pad.page.get_by_role("link", name="Vis for andre").click()
    pad.button("Lav et link").click()
    link = pad.page.locator(".address").inner_text()
    assert violations(pad.page) == []
    for address in (link, "/stilling/closed/", "/pointblok/uden-net/"):
        pad.page.goto(address)
        assert violations(pad.page) == [], address


def test_a_doubled_tap_counts_once_except_on_the_keys(visit):
    pad = PadPage.start(visit(path="/pointblok/"))

    def tap(name, times):
        pad.page.wait_for_timeout(750)
        point = middle(pad.button(name).bounding_box())
        for _ in range(times):
            pad.page.mouse.click(*point)

    tap("Mormor", 2)  # A key comes under the finger.
    expect(pad.typed).to_have_accessible_name("Tastet: intet")
    tap("4", 6)
    tap("Bro", 2)
    tap("Pas", 2)
    pad.has_totals(22, 52, -10)
    tap("Fortryd", 2)
    pad.has_totals(22, 52, 0)


def test_an_answer_leaves_the_focus_and_a_held_key_alone(visit):
    table = visit(path="/pointblok/", service_workers="block")
    pad, page = PadPage.start(table), table.page
    line = table.hold_requests("**/pointblok/*/")
    pad.press("Mormor")
    pad.button("3").focus()
    page.keyboard.down("Space")
    line.open()
    pad.wait_until_saved()
    page.keyboard.up("Space")
    expect(pad.typed).to_have_accessible_name("Tastet: 3")
    expect(pad.button("3")).to_be_focused()


@pytest.mark.parametrize(
    ("size", "text"), [(PHONE, 100), (PHONE, 200), ((568, 280), 100), ((640, 320), 200)]
)
@pytest.mark.parametrize("players", [2, 6])
def test_every_button_of_the_pad_is_on_the_screen(visit, size, text, players):
    pad = PadPage.start(visit(path="/pointblok/", size=size), players)
    set_text(pad.page, text)
    window = {"x": 0, "y": 0, "width": size[0], "height": size[1]}
    steps = [[], ["Emma", *"555", *"345", "Bro"], [pad.line("Emma lagde")]]
    steps += [["Tilbage", "Afslut runden"], ["Emma", *"123" * 5], ["Tast summen i stedet"]]
    steps += [["Spillere og længde", "Afslut kampen nu"]] if text == 100 else []
    for presses in steps:
        pad.press(*presses)
        pad.page.evaluate("scrollTo(0, 0)")
        for button in pad.page.locator(".pad button:visible").all():
            assert inside(button.bounding_box(), window), (presses, button.inner_text())


def test_others_watch_the_score_until_the_link_is_withdrawn(visit):
    pad = PadPage.start(visit(path="/pointblok/"))
    pad.page.get_by_role("link", name="Vis for andre").click()
    pad.button("Lav et link").click()
    watcher = PadPage(visit(path=pad.page.locator(".address").inner_text()).page)
    pad.page.get_by_role("link", name="Tilbage").click()
    pad.press("Emma", *"555")
    watcher.has_totals(0, 25, 0)
    expect(watcher.page.get_by_role("button")).to_have_count(0)
    assert violations(watcher.page) == []
    pad.press("Spillere og længde", "Afslut kampen nu")
    expect(watcher.page.get_by_role("heading", name="Emma vandt kampen")).to_be_visible()
    pad.press("Omkamp")
    watcher.has_totals(0, 0, 0)
    pad.page.get_by_role("link", name="Vis for andre").click()
    pad.button("Luk linket").click()
    expect(watcher.page.get_by_role("heading", name="Linket kan ikke bruges")).to_be_visible()
