import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from games.engine import DRAW, Placement
from games.words.terms import number
from tests.browser.table import MOTION, middle
from tests.positions import (
    can_close_hexagon,
    can_go_out,
    can_place,
    find,
    mellem_move,
    three_draws_ahead,
)

pytestmark = pytest.mark.one_database

# What a player can see, after each change to a screen that has moves to play.
FILM = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = (selector) =>
        all(selector).filter((each) => each.checkVisibility({ visibilityProperty: true }));
    const note = () => all("[data-beats]").length && film.push({
        tiles: shown("#bord .tile").length,
        hand: shown(".piece").length,
        totals: all(".seat strong").map((each) => each.textContent),
        turn: all(".seat").findIndex((each) => each.hasAttribute("aria-current")),
        prompt: shown(".prompt > span")[0]?.textContent ?? "",
        flying: all(".flying").map((each) => each.className).join(),
        lit: shown(".cheer").length > 0,
        result: shown(".result").length > 0,
        hidden: shown(".face-down").length,
    });
    window.film = [];
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(note).observe(game, everything);
}"""
NOTE_ANIMATIONS = """() => {
    const { animate } = Element.prototype;
    window.durations = [];
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        if (this.closest(".playing")) durations.push(animation.effect.getTiming().duration);
        return animation;
    };
}"""
NOTE_SOUNDS = """() => {
    const { start } = OscillatorNode.prototype;
    window.made = { tones: 0, buzzes: 0 };
    OscillatorNode.prototype.start = function (when) { made.tones++; start.call(this, when); };
    navigator.vibrate = () => made.buzzes++;
}"""


def filmed(table, act):
    table.page.evaluate(FILM)
    act()
    expect(table.playing).to_have_count(0)
    return table.page.evaluate("film")


def changes(film, part):
    return [value for value, _ in groupby(frame[part] for frame in film)]


def test_moves_play_in_turn_and_scores_marker_and_prompt_wait_for_them(visit):
    table = visit(current := find(can_place, players=3), **MOTION)
    film = filmed(table, lambda: table.place(mellem_move(current)))
    film = [each for each in film if each["turn"] >= 0]  # the winding back is never painted
    after, first = table.saved(), len(current.view().table.tiles)
    new = range(len(current.events), len(after.events))
    placed = [n for n in new if isinstance(after.moves[n], Placement)]
    assert len(placed) == 3

    assert changes(film, "tiles") == [first + 1, first + 2, first + 3]
    assert changes(film, "turn") == [0, 1, 2, 0]
    for laid, index in enumerate(placed[1:], first + 1):
        seat = after.events[index].seat
        in_the_air = [each for each in film if each["flying"] and each["tiles"] == laid][-1]
        assert in_the_air["turn"] == seat
        assert in_the_air["totals"][seat] == number(after.after(index).totals[seat])
        assert in_the_air["prompt"].startswith(["Du", "Ida", "Otto"][seat])
    assert film[-1]["totals"] == [number(total) for total in after.totals]
    assert all(each["tiles"] == first + 3 for each in film if "Din tur" in each["prompt"])
    assert "Din tur" in film[-1]["prompt"]


def test_a_hexagon_lights_up_sends_its_points_to_the_score_and_leaves_a_mark(visit):
    table = visit(current := find(can_close_hexagon), **MOTION)
    marks = table.page.locator("#bord .emblem.own")
    before = marks.count()
    film = filmed(table, lambda: table.place(mellem_move(current)))
    flight = next(each for each in film if "points own" in each["flying"])
    assert flight["lit"]
    assert flight["totals"][0] == number(current.totals[0]) != film[-1]["totals"][0]
    expect(table.page.locator(".cheer")).to_have_count(0)
    assert marks.count() > before


def test_the_result_waits_for_the_last_tile_and_counts_up_to_a_victory(visit):
    table = visit(current := find(can_go_out, carried=[399, 0]), **MOTION)

    def win():
        table.place(mellem_move(current))
        expect(table.page.locator(".confetti").first).to_be_attached()

    film = filmed(table, win)
    assert changes(film, "result") == [False, True]
    assert any(each["prompt"].endswith("og gik ud.") and not each["result"] for each in film)
    assert len(changes(film, "totals")) > 5
    assert film[-1]["totals"] == [number(total) for total in table.saved().totals]
    with table.page.expect_navigation():
        table.button("Prøv Svær").click()
    expect(table.page.locator(".facts")).to_contain_text("Runde 1 · Svær")


def test_between_rounds_the_others_tiles_are_turned_up_one_by_one(visit):
    table = visit(current := find(can_go_out), **MOTION)

    def go_out():
        table.place(mellem_move(current))
        expect(table.page.locator(".finishers")).to_be_visible()
        counted_up = [number(total) for total in table.saved().totals]
        expect(table.page.locator(".finishers strong")).to_have_text(counted_up)

    film = filmed(table, go_out)
    others = table.saved().view().hand_sizes[1]
    assert changes(film, "hidden") == [0, *range(others, -1, -1)]


def test_one_press_draws_tile_by_tile(visit):
    table = visit(current := three_draws_ahead(), **MOTION)
    film, size = filmed(table, lambda: table.tap("Træk")), current.view().hand.bit_count()
    assert table.saved().moves[len(current.moves) :][:3] == [DRAW] * 3
    assert changes(film, "hand") == [size, size + 1, size + 2, size + 3]


@pytest.mark.parametrize("by_touch", [True, False])
def test_a_tap_skips_and_presses_nothing_that_it_brings_out(visit, by_touch):
    table = visit(current := find(can_go_out), has_touch=True, **MOTION)
    table.stop_time()
    table.place_unseen(mellem_move(current))
    expect(table.button("Næste runde")).to_be_hidden()
    where = table.page.evaluate("""() => {
        const { classList } = document.getElementById("screen");
        classList.add("with-sheet");
        const box = document.getElementById("next").getBoundingClientRect().toJSON();
        classList.remove("with-sheet");
        return box;
    }""")
    presses = table.note_presses()
    tap = table.page.touchscreen.tap if by_touch else table.page.mouse.click
    for _ in range(2):
        tap(*middle(where))
        expect(table.button("Næste runde")).to_be_visible()
        table.wait(200)
    assert presses() == []
    expect(table.page.locator(".due, .flying, .face-down")).to_have_count(0)
    table.wait(400)
    tap(*middle(where))
    table.page.wait_for_function("() => presses.includes('next')")


def test_a_tile_tapped_during_playback_skips_it_and_is_chosen(visit):
    table = visit(current := find(can_place, players=4), **MOTION)
    table.stop_time()
    table.place_unseen(mellem_move(current))
    expect(table.playing).to_have_count(1)
    table.page.locator(".piece").first.click()
    expect(table.page.locator(".playing, .due")).to_have_count(0)
    expect(table.page.locator(".piece").first).to_have_attribute("aria-pressed", "true")


def test_enter_skips_and_does_not_draw(visit):
    table = visit(three_draws_ahead(), on=["slow_tempo"], off=["draws_on"])
    table.stop_time()
    table.press("t")
    expect(table.playing).to_have_count(1)
    expect(table.button("Træk")).to_be_focused()
    presses = table.note_presses()
    table.page.keyboard.press("Enter")
    expect(table.playing).to_have_count(0)
    assert presses() == []


def test_a_new_round_is_dealt_once_and_not_again_on_a_reload(visit):
    table = visit(current := find(can_go_out))
    table.place(mellem_move(current))
    table.page.emulate_media(reduced_motion="no-preference")
    film = filmed(table, lambda: table.tap("Næste runde"))
    assert changes(film, "hand") == sorted(changes(film, "hand"))
    assert (film[0]["hand"], film[-1]["hand"]) == (0, table.page.locator(".piece").count())
    table.page.reload()
    assert table.playing.count() == 0


def test_the_slow_tempo_is_slower_and_reduced_motion_moves_nothing(visit):
    def flights(**options):
        table = visit(three_draws_ahead(), off=["draws_on"], **options)
        table.page.evaluate(NOTE_ANIMATIONS)
        table.tap("Træk")
        expect(table.playing).to_have_count(0)
        return table.page.evaluate("durations")

    [normal], [slow] = flights(**MOTION), flights(on=["slow_tempo"], **MOTION)
    assert slow > 1.5 * normal
    assert flights() == flights(on=["slow_tempo"]) == []


def test_sound_is_off_until_it_is_switched_on_and_then_stays_on(visit):
    table = visit(current := find(can_place))
    page, switch = table.page, table.page.get_by_role("switch", name="Lyd")
    page.evaluate(NOTE_SOUNDS)
    table.place(mellem_move(current))
    assert page.evaluate("made") == {"tones": 0, "buzzes": 0}

    table.tap("Fortryd")
    table.tap("Indstillinger")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    page.reload()
    page.evaluate(NOTE_SOUNDS)
    table.place(mellem_move(current))
    assert all(page.evaluate("made").values())


def test_the_log_adds_up_to_the_score(visit):
    table = visit(current := find(can_go_out))
    table.place(mellem_move(current))
    table.tap("Indstillinger")
    table.tap("Forløb")
    lines = table.page.locator(".sheet li").all_text_contents()
    assert any(line.startswith("Du gik ud") for line in lines)
    for name, score in zip(("Du", "Ida"), table.saved().view().scores, strict=True):
        earned = " ".join(line.rpartition(":")[2] for line in lines if line.startswith(name))
        assert sum(map(int, re.findall(r"-?\d+", earned.replace("−", "-")))) == score
