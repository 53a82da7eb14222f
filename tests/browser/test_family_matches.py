"""Whole matches by link, against `trekant serve`. On PostgreSQL, two servers share the players."""

import os
import re
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from tests.browser.person import Person
from tests.browser.table import PHONE, violations
from tests.operations.crowd import audited
from tests.pad.helpers import NAMES as SIX_NAMES
from tests.processes import Server
from tests.tables.helpers import NAMES

MOST_TURNS = 3000
FOCUS = "document.activeElement.getAttribute('aria-label')?.split(',')[0]"

# The size of 100 units of the drawing on the screen, and where its origin is.
CAMERA = """() => {
    const { a, e, f } = document.querySelector("#bord .tile").ownerSVGElement.getScreenCTM();
    return [100 * a, e, f];
}"""


@pytest.fixture
def servers(tmp_path, new_database, closing):
    settings = {**new_database(), "TREKANT_SECRET_KEY": "the same on each server " * 3}
    count = 2 if "DATABASE_URL" in os.environ else 1
    return [closing(Server(tmp_path / f"data{each}", **settings)) for each in range(count)]


@pytest.fixture
def arrive(servers, browser, closing):
    """Opens a new browser, at each of the servers in turn."""
    addresses, faults = cycle(server.url for server in servers), []

    def open_page(path, scripted=True):
        context = closing(
            browser.new_context(
                base_url=next(addresses),
                viewport=dict(zip(("width", "height"), PHONE, strict=True)),
                java_script_enabled=scripted,
                reduced_motion="reduce",
            )
        )
        context.set_default_timeout(30_000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("response", lambda each: each.status >= 500 and faults.append(each.url))
        page.goto(path)
        return Person(page, scripted)

    yield open_page
    assert faults == []


def invite(host, length="Til 400 point", **seats):
    form = host.page.locator("form", has=host.button("Inviter"))
    form.locator("[name=name]").fill(NAMES[0])
    form.locator(".variant summary").click()
    form.get_by_role("radio", name=length).check()
    if seats:
        form.get_by_text("Flere spillere").click()
    for field, kind in seats.items():
        form.locator(f"[name={field}]").select_option(kind)
    host.button("Inviter").click()
    return re.search(r"/invitation/\w+/", host.page.get_by_text("/invitation/").inner_text())[0]


def sit_down(guest, name):
    guest.page.locator("[name=name]").fill(name)
    guest.button("Sæt dig ved bordet").click()
    guest.page.wait_for_url(re.compile(r"/spil/\d+/"))
    return guest


def play_on(people, turns=MOST_TURNS):
    """Gives whether everyone has come to the match's result."""
    over, version = set(), max(each.version for each in people)
    for person in islice(cycle(people), turns):
        person.catch_up(version)
        if person.take_turn() == "over":
            over.add(person)
        if len(over) == len(people):
            return True
        version = max(version, person.version)
    return False


def watch_one_turn(people):
    """The one who waits does nothing, and the other's move must come and disturb nothing."""
    for person in people:
        person.await_version(max(each.version for each in people))
    mover, watcher = sorted(people, key=lambda each: each.is_waiting)
    page = watcher.page
    page.locator('[aria-label^="Brik"]').last.focus()
    focus, camera, title = page.evaluate(FOCUS), page.evaluate(CAMERA), page.title()
    assert focus.startswith("Brik")
    assert "Venter på" in title

    mover.take_turn()
    watcher.await_version(mover.version)
    expect(page).to_have_title(re.compile("^Det er din tur"))
    expect(page.locator("#announcer")).to_contain_text(NAMES[people.index(mover)])
    assert page.evaluate(FOCUS) == focus
    assert page.evaluate(CAMERA) == pytest.approx(camera, abs=1.5)


def assert_finished(people, servers):
    [game] = audited(servers[0])
    records = [each.page.request.get(f"{game}hent/").json() for each in people]
    assert records == records[:1] * len(people)
    assert len(records[0]["rounds"]) > 1
    for person in people:
        expect(person.page.get_by_text(re.compile("1–0 i sejre|Sejre: .*1"))).to_be_visible()
    assert [server.log.read_text() for server in servers] == [""] * len(servers)


def test_two_browsers_play_a_whole_match_through_a_restart(servers, arrive):
    host = arrive("/sammen/")
    people = [host, sit_down(arrive(invite(host)), NAMES[1])]
    host.await_table()
    for person in people:  # a lesson that comes or goes would resize the table
        person.button("Indstillinger og hjælp").click()
        person.page.get_by_role("switch", name="Forklar reglerne").click()
        expect(person.page.get_by_role("switch", name="Forklar reglerne")).to_have_count(0)
        person.page.reload()

    play_on(people, turns=3)
    for _ in people:
        watch_one_turn(people)
    for server in servers:
        server.kill()
        server.start()
    for _ in people:
        watch_one_turn(people)
    assert play_on(people)
    assert_finished(people, servers)


@pytest.mark.parametrize("scripted", [True, False])
def test_six_people_finish_a_round(servers, arrive, scripted):
    host = arrive("/sammen/", scripted)
    link = invite(host, "Én runde", **{f"seat{place}": "person" for place in range(3, 7)})
    people = [host, *(sit_down(arrive(link, scripted), name) for name in SIX_NAMES[1:])]
    for person in people:
        person.await_table()
    assert not scripted or violations(host.page) == []
    assert play_on(people)
    assert not scripted or violations(host.page) == []
    assert len(audited(servers[0])) == 1


def test_three_people_and_a_computer_play_a_whole_match_without_javascript(servers, arrive):
    host = arrive("/sammen/", scripted=False)
    link = invite(host, seat3="person", seat4="mellem")
    people = [host, *(sit_down(arrive(link, scripted=False), name) for name in NAMES[1:3])]
    for person in people[:2]:
        person.page.get_by_role("link", name="Se efter igen").click()
        expect(person.page.locator("#bord")).to_be_visible()
    assert play_on(people)
    assert_finished(people, servers)
