"""The pad's scripts must add as the engine does, and draw what the server would have drawn."""

from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.rules import PLAYER_COUNTS
from games.pad.totals import price_list
from tests.browser.table import become
from tests.house_rules import any_rules
from tests.pad.helpers import NAMES, played_rows, start_pad
from tests.saved import Visitor

pytestmark = pytest.mark.one_database

ADD_UP = """async ([rows, start]) => {
    const { Journal } = await import("/static/pad/journal.js");
    const { Totals } = await import("/static/pad/totals.js");
    const journal = new Journal("");
    return rows.map((row, tap) => {
        journal.apply(String(tap), row);
        const { standing, isOver } = new Totals(journal.entries, start);
        return [row, [...standing.values()], isOver];
    });
}"""
# This lists what can be read and pressed, in the page and in the server's page for the same draft.
BOTH_PAGES = """async () => {
    while (Object.keys(localStorage).join().includes("-taps")) await new Promise(setTimeout);
    const vis = sessionStorage.getItem(`trekant-draft ${location.pathname}`) ?? "";
    const text = await (await fetch(`?${new URLSearchParams({ vis })}`)).text();
    const names = ["value", "disabled", "href", "data-lit", "points", "d", "viewBox"];
    names.push("aria-pressed", "aria-current", "aria-label");
    const read = (node, left) => {
        if (node instanceof Text) return node.data.trim().split(/\\s+/).filter(Boolean);
        if (!(node instanceof Element) || node.matches(left)) return [];
        const own = names.filter((name) => node.hasAttribute(name));
        const inner = [...node.childNodes].flatMap((each) => read(each, left));
        return [...own.map((name) => `${name}=${node.getAttribute(name)}`), ...inner];
    };
    return [document, new DOMParser().parseFromString(text, "text/html")].map((page) => {
        const pad = page.querySelector("#pad");
        const { panel, players } = pad.dataset;
        const left = `[hidden], input, #told, #unsaved${panel === "over" ? "" : ", .over-panel"}`;
        return [panel, players, ...read(pad, left)].join(" ");
    });
}"""
PRESS_ANY = """(chance) => {
    const all = [...document.querySelectorAll("#pad button:enabled, #lines li:nth-child(3) a")];
    const shown = all.filter((each) => each.checkVisibility() && !each.closest(".share"));
    // Buttons that lead on are likelier, or a round would hardly ever be ended.
    const weight = (each) =>
        each.matches("#next, #done, #save, #rematch") ? 60 : each.matches(".pad *") ? 3 : 1;
    const likely = shown.flatMap((each) => Array(weight(each)).fill(each));
    const chosen = likely[Math.floor(chance * likely.length)];
    document.querySelector("#seat-name").value = `Gæst ${Math.floor(chance * 1e6)}`;
    chosen.click();
    return chosen.id || chosen.value;
}"""


def test_the_script_has_the_engines_totals_after_every_move(visit):
    page = visit(path="/regler/").page

    @settings(max_examples=60, suppress_health_check=[HealthCheck.too_slow])
    @given(st.integers(), st.sampled_from(PLAYER_COUNTS), any_rules, st.sampled_from([None, 200]))
    def check(seed, players, rules, target):
        match = [list(each) for each in played_rows(seed, players, rules, target)]
        start = {"players": players, "target": target, "prices": price_list(rules)._asdict()}
        assert page.evaluate(ADD_UP, [[row for row, *_ in match], start]) == match

    check()


@pytest.mark.parametrize(
    ("players", "rules", "length"),
    [(2, "european", "round"), (3, "standard", "200"), (5, "children", "200")],
)
def test_the_script_draws_what_the_server_would_whatever_is_pressed(visit, players, rules, length):
    owner, page, rng = Visitor().as_guest(), visit().page, Random(players)
    pad = start_pad(owner, NAMES[:players], rules=rules, length=length)
    become(page, owner)
    page.goto(pad.get_absolute_url())
    pressed = []
    for _ in range(250):
        pressed.append(page.evaluate(PRESS_ANY, rng.random()))
        painted, drawn = page.evaluate(BOTH_PAGES)
        assert painted.split() == drawn.split(), pressed[-5:]
    assert {"end", "undo", "?players", "?adjust"} <= set(pressed)
