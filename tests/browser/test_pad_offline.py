"""A pad in a summer house, at 360 × 640."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.engine import STANDARD
from games.pad import store
from games.pad.entries import Journal
from games.pad.models import Pad
from games.pad.totals import Totals
from tests.browser.pad import PadPage
from tests.browser.table import violations
from tests.pad.helpers import NAMES, played_rows
from trekant.pages import context_processors

pytestmark = pytest.mark.one_database

PAD = "**/pointblok/*/"
NO_WORKER = "delete Navigator.prototype.serviceWorker"
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full'); }"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Off'); } })"
MARKS = {"bridge": "Bro", "hexagon": "Sekskant", "hexagons2": "2 sekskanter"}
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        for (const request of await (await caches.open(name)).keys()) {
            const text = await (await caches.match(request)).text();
            (kept[name] ??= {})[new URL(request.url).pathname] = text;
        }
    }
    return kept;
}"""
AWAIT_CACHE = """async (start) => {
    const deadline = performance.now() + 30_000;
    while (!(await caches.keys()).every((name) => name.startsWith(start))) {
        if (performance.now() > deadline) throw new Error("The earlier cache is still there.");
    }
}"""
DRAW_SLOWLY = """async (times) => {
    for (let made = 0; made < times; made++) {
        document.querySelector("#draw").click();
        await new Promise((resolve) => setTimeout(resolve, 40));
    }
}"""
WOULD_ASK = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def start(visit, *scripts, players=3):
    table = visit(path="/regler/")
    for script in scripts:
        table.page.context.add_init_script(script)
    table.page.goto("/pointblok/")
    return PadPage.start(table, players)


@contextmanager
def unplugged(context):
    """Take the network away from a browser's pages, and from its service worker too."""
    context.route("**", lambda route: route.abort())
    context.set_offline(True)
    yield
    context.unroute("**")
    context.set_offline(False)


def waiting_taps(page):
    stored = page.evaluate("({ ...localStorage })")
    taps = [json.loads(text) for key, text in stored.items() if key.startswith("trekant-taps")]
    return sorted(taps, key=lambda tap: tap["place"])


def enter(pad, row):
    """Press what someone at the table would, for one of the journal's rows."""
    kind, *words = row.split()
    if kind in ("out", "blocked"):
        out = int(words.pop(0)) if kind == "out" else None
        hands = [int(h[1:]) if h[0] == "=" else h.replace(",", "") for h in words]
        held = [hand for seat, hand in enumerate(hands) if seat != out]
        return pad.end_round("Ingen, spillet er låst" if out is None else NAMES[out], *held)
    if "Hvem åbner" in pad.heading.inner_text():
        pad.press(NAMES[int(words[0])])
    if kind == "tile":
        return pad.press(*words[1], *(MARKS[mark] for mark in words[2:]))
    return pad.press("Træk" if kind == "draw" else "Pas")


def test_four_play_a_whole_match_with_no_network(visit):
    pad = start(visit, players=4)
    pad.wait_until_kept()
    context, address, shown = pad.page.context, pad.page.url, {}

    def note_totals():
        shown[waiting_taps(pad.page)[-1]["tap"]] = pad.totals()

    with unplugged(context):
        for number, (row, totals, _) in enumerate(played_rows(3, 4, STANDARD, 200, 9)):
            if number == 5:  # A wrong tile is undone, and another is deleted.
                for presses in (["0", "1", "1"], ["Fortryd"], [*"011"], [pad.line("0-1-1").first]):
                    pad.press(*presses)
                    note_totals()
                pad.press("Slet linjen")
            if number == 12:  # An earlier line is changed, and then changed back.
                tile = pad.line("lagde").last.locator(".whole").inner_text().replace("-", "")
                for digits in ("001", tile):
                    pad.press(pad.line("lagde").last, *digits)
                    note_totals()
            if number in (20, 50):
                pad.page.reload()
            if number == 30:
                pad.page.get_by_role("link", name="Regler", exact=True).click()
                expect(pad.page.locator("#bro")).to_be_visible()
                pad.page.go_back()
            if number == 40:
                pad.page.close()
                pad = PadPage(context.new_page())
                pad.page.goto("/")
                pad.page.get_by_role("link", name="Åbn pointblokken").click()
                expect(pad.page).to_have_url(address)
            enter(pad, row)
            note_totals()
            assert pad.totals() == dict(zip(NAMES, totals, strict=False))
        winner = NAMES[totals.index(max(totals))]
        expect(pad.page.get_by_role("heading", name=f"{winner} vandt kampen")).to_be_visible()
        expect(pad.status).to_contain_text("Spil bare videre")
        assert (number > 50, Pad.objects.get().journal, violations(pad.page)) == (True, "", [])
        taps = waiting_taps(pad.page)

    pad.wait_until_saved()
    expect(pad.status).to_be_empty()
    stored, journal = Pad.objects.get(), Journal()
    assert stored.journal.splitlines() == [f"{t['tap']} {t['do']}" for t in taps]
    assert (stored.totals, stored.is_over) == (totals, True)
    for tap, action in Journal(stored.journal).rows.items():
        journal.apply(tap, action)
        standing = Totals(journal.entries, 4, 200, STANDARD).standing
        if tap in shown:
            assert shown.pop(tap) == {NAMES[seat]: total for seat, total in standing.items()}
    assert shown == {}


def test_what_was_saved_and_what_waits_are_both_there_after_a_reload(visit):
    pad = start(visit)
    pad.press("Mormor", *"555")
    pad.wait_until_kept()
    pad.wait_until_saved()
    with unplugged(pad.page.context):
        pad.press(*"345", "Spillere og længde", "Der kommer en mere")
        pad.name("Åse")
        pad.press("Færdig", "1")
        pad.page.reload()
        assert pad.totals() == {"Mormor": 25, "Emma": 12, "Søren": 0, "Åse": 0}
        expect(pad.typed).to_have_accessible_name("Tastet: 1")
        assert not pad.page.evaluate(WOULD_ASK)
        pad.page.get_by_role("link", name="Vis for andre").click()
        expect(pad.notice).to_contain_text("når der er forbindelse igen")
        pad.page.goto("/regler/")
        pad.page.get_by_role("link", name="Min side").click()
        expect(pad.page.get_by_role("link", name="Åbn pointblokken")).to_be_visible()
        pad.page.goto("/regler/")
    pad.page.goto("/mig/")  # Any of the person's pages sends what waits.
    pad.wait_until_saved()
    assert Pad.objects.get().totals == [25, 12, 0, None]
    assert Pad.objects.get().seats.last().name == "Åse"


def is_tap(route):
    return "tap=" in (route.request.post_data or "")


def switch_person(page):
    page.goto("/hvem/")
    page.locator("[name=first]").fill("Mormor")
    page.locator("[name=name]").fill("Ole")
    with page.expect_navigation():
        page.get_by_role("button", name="Ny spiller").click()


def erase(page):
    page.goto("/konto/slet/")
    with page.expect_navigation():
        page.locator("main form button[type=submit]").click()


def delete_pad(page):
    page.goto(f"{page.url}slet/")
    with page.expect_navigation():
        page.get_by_role("button", name="Slet pointblokken").click()


def lose_the_cookies(page):
    """This is also how the browser stands when its person has signed out."""
    page.context.clear_cookies()
    page.goto("/")


@pytest.mark.parametrize("deed", [switch_person, erase, delete_pad, lose_the_cookies])
def test_the_browser_keeps_a_pad_only_for_its_person(visit, deed):
    pad = start(visit)
    page, address = pad.page, pad.page.url
    pad.wait_until_kept()
    [kept] = page.evaluate(KEPT).values()
    assert {path for path in kept if "/static/" not in path} == {"/pointblok/uden-net/", "/regler/"}
    assert "Søren" not in "".join(kept.values())
    page.context.route(PAD, lambda route: route.abort() if is_tap(route) else route.continue_())
    pad.press("Spillere og længde", "Søren Ret")
    pad.name("Søren B")
    deed(page)
    with unplugged(page.context):
        page.goto(address)
        expect(page.get_by_role("heading", name="Der er ingen forbindelse")).to_be_visible()
        assert "Søren" not in page.content() + page.evaluate("JSON.stringify(localStorage)")


def test_the_worker_renews_what_it_keeps_at_an_upgrade(visit, monkeypatch):
    pad = start(visit)
    pad.wait_until_kept()
    with unplugged(pad.page.context):
        pad.press("Mormor", *"555")
        monkeypatch.setattr(context_processors, "__version__", "99")
    pad.wait_until_saved()  # The page has reloaded, and kept its taps.
    assert "99-" in pad.page.locator("body").get_attribute("hx-headers")
    pad.page.evaluate(AWAIT_CACHE, "trekant-99-")
    with unplugged(pad.page.context):
        pad.page.reload()
        pad.has_totals(25, 0, 0)
        assert "99-" in pad.page.locator("body").get_attribute("hx-headers")


def test_with_no_worker_the_open_page_adds_and_guards_against_a_reload(visit):
    pad = start(visit, NO_WORKER)
    assert not pad.page.evaluate(WOULD_ASK)
    pad.page.context.set_offline(True)
    pad.press("Mormor", *"555")
    pad.end_round("Mormor", 90, 90)
    expect(pad.page.get_by_role("heading", name="Mormor vandt kampen")).to_be_visible()
    expect(pad.status).to_contain_text("lad siden stå åben")
    pad.page.get_by_role("link", name="Se reglerne").click()
    expect(pad.notice).to_contain_text("når der er forbindelse igen")
    assert pad.page.evaluate(WOULD_ASK)


@pytest.mark.parametrize("fault", [FULL_STORAGE, NO_STORAGE])
def test_with_no_storage_it_says_so_and_still_saves_once_it_can(visit, fault):
    pad = start(visit, fault)
    pad.page.context.set_offline(True)
    pad.press("Mormor", *"555", *"123")
    expect(pad.status).to_contain_text("Browseren kan ikke gemme pointene")
    expect(pad.status).not_to_contain_text("Spil bare videre")
    assert pad.page.evaluate(WOULD_ASK)
    with pad.page.expect_response(lambda answer: "123" in (answer.request.post_data or "")):
        pad.page.context.set_offline(False)
    assert Pad.objects.get().totals == [25, 6, 0]


def test_an_answer_that_is_lost_doubles_nothing(visit):
    pad = start(visit, NO_WORKER)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    pad.page.route(PAD, lose_the_answer)
    pad.press("Mormor", *"555", "Træk", "Træk", *"444")
    expect(pad.status).to_contain_text("Der er ingen forbindelse")
    pad.page.unroute_all(behavior="wait")
    pad.wait_until_saved()
    pad.has_totals(25, 2, 0)
    assert len(Pad.objects.get().journal.splitlines()) == 5


def test_a_refused_tap_is_told_of_and_neither_it_nor_its_undo_harms_the_rest(visit):
    pad = start(visit, NO_WORKER)
    pad.page.route(
        PAD,
        lambda route: (
            route.fulfill(status=400)
            if "123" in (route.request.post_data or "")
            else route.continue_()
        ),
    )
    pad.press("Mormor", *"555", *"123", "Fortryd", *"444")
    pad.wait_until_saved()
    expect(pad.notice).to_contain_text("En linje kunne ikke gemmes")
    assert Pad.objects.get().totals == [25, 12, 0]


def test_a_proxy_that_refuses_everything_costs_no_tap(visit):
    pad = start(visit, NO_WORKER)
    pad.page.route(PAD, lambda route: route.fulfill(status=400))
    with pad.page.expect_response(lambda answer: answer.request.method == "POST"):
        pad.press("Mormor", *"555")
    pad.page.wait_for_event("response", lambda answer: answer.request.method == "GET")
    pad.page.unroute_all(behavior="wait")
    pad.wait_until_saved()
    assert len(Pad.objects.get().journal.splitlines()) == 2


def test_the_pad_waits_longer_between_retries_and_never_gives_up(visit):
    table = visit(path="/pointblok/", service_workers="block")
    pad, page = PadPage.start(table), table.page
    pad.press("Emma")
    pad.wait_until_saved()
    table.stop_time()
    with page.expect_response(lambda answer: answer.request.resource_type == "fetch"):
        page.reload()
    page.evaluate("() => { window.sent = 0; fetch = () => Promise.reject(++sent); }")
    pad.press("Træk")
    expect(pad.status).not_to_be_empty()
    for tries, seconds in enumerate([1, 2, 4, 8, 15, 15, 15], 1):
        table.wait(seconds * 1000 - 1)
        assert page.evaluate("sent") == tries
        table.wait(1)
        assert page.evaluate("sent") == tries + 1


def test_two_tabs_with_no_network_keep_one_score(visit):
    first = start(visit)
    first.wait_until_kept()
    with unplugged(first.page.context):
        second = PadPage(first.page.context.new_page())
        second.page.goto(first.page.url)
        first.press("Mormor", *"555")
        second.has_totals(25, 0, 0)
        second.press(*"123")
        first.has_totals(25, 6, 0)
    first.wait_until_saved()
    assert len(Pad.objects.get().journal.splitlines()) == 3


def test_two_tabs_lose_no_tap_while_they_both_send(visit):
    first = start(visit, NO_WORKER)
    first.page.context.new_page().goto(first.page.url)
    with unplugged(first.page.context):
        first.press("Mormor")
        first.page.evaluate(DRAW_SLOWLY, 30)
    first.page.evaluate(DRAW_SLOWLY, 40)
    first.wait_until_saved()
    assert Pad.objects.get().totals == [-5 * 70, 0, 0]
    expect(first.notice).to_be_hidden()


def test_a_late_answer_in_one_tab_turns_neither_tab_back(visit):
    first, held = start(visit, NO_WORKER), []
    second = PadPage(first.page.context.new_page())

    def hold_the_answer(route):
        if route.request.is_navigation_request() or held:
            return route.continue_()
        return held.append((route, route.fetch()))

    second.page.route(PAD, hold_the_answer)
    second.page.goto(first.page.url)
    while not held:
        second.page.wait_for_timeout(10)
    first.press("Mormor", *"555", *"123")
    first.wait_until_saved()
    [(route, answer)] = held
    with second.page.expect_event("requestfinished"):
        route.fulfill(response=answer)
    second.press("Træk")
    first.has_totals(25, 6, -5)


def test_a_second_device_follows_and_tells_when_its_taps_cross_the_others(visit):
    pad = start(visit, NO_WORKER)

    def write_elsewhere(tap, row):
        store.write(Pad.objects.get(), tap, row, store.PadPlayer("", ""))

    write_elsewhere("elsewhere1", "tile 0 555")
    expect(pad.heading).to_have_text("Emma har turen")
    expect(pad.notice).to_be_hidden()
    with unplugged(pad.page.context):
        pad.press(*"123")
        write_elsewhere("elsewhere2", "tile 1 123")
    expect(pad.notice).to_contain_text("også skrevet på en anden enhed")


def test_the_taps_that_release_3_left_in_a_browser_are_saved(visit):
    pad = start(visit)
    taps = [{"do": "turn:1"}, {"do": "tile:555", "seat": "1"}, {"do": "tile:534", "seat": "2"}]
    taps += [{"do": "mark:oldtap002:bridge"}, {"do": "pass", "seat": "0"}, {"do": "undo"}]
    taps += [
        {"do": "draw", "seat": ""},
        {"do": "adjust", "seat": "1", "sign": "minus", "points": "5"},
    ]
    taps += [
        {"do": "end", "out": "0", "tiles0": "", "tiles1": "543 012", "tiles2": "", "sum2": " 7"}
    ]
    old = json.dumps([{**each, "tap": f"oldtap{number:03}"} for number, each in enumerate(taps)])
    pad.page.evaluate("(old) => localStorage.setItem(`trekant-pad ${location.pathname}`, old)", old)
    pad.page.reload()
    pad.has_totals(42, 20, 52)
    pad.wait_until_saved()
    assert Pad.objects.get().totals == [42, 20, 52]
