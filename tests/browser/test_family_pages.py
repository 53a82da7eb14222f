import pytest
from playwright.sync_api import expect

from games.tables.store import update
from tests.browser.person import Person
from tests.browser.table import MOTION, become, violations
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import Visitor
from tests.tables.helpers import by_link, finished_match, invite, on_one_device

pytestmark = pytest.mark.one_database

HAND = '[aria-label^="Brik"]'


@pytest.mark.parametrize("scripted", [True, False])
def test_the_cover_holds_no_hand_and_back_reveals_none(visit, scripted):
    page, owner = visit(java_script_enabled=scripted).page, Visitor().as_guest()
    person, game = Person(page, scripted), on_one_device(owner, find(can_place))
    become(page, owner)
    page.goto(game.get_absolute_url())
    expect(page.get_by_text("Giv den til Mormor").first).to_be_visible()
    assert page.locator(HAND).count() == 0

    person.button("Vis mine brikker").click()
    expect(page.locator(HAND).first).to_be_visible()
    for _ in range(20):
        if person.version:
            break
        person.tap()
    expect(page.get_by_text("Giv den til Emma").first).to_be_visible()
    assert page.locator(HAND).count() == 0

    page.goto("/regler/")
    steps_back = 0
    while page.go_back() and "/spil/" in page.url:
        steps_back += 1
        expect(person.button("Vis mine brikker")).to_be_visible()
        assert page.locator(HAND).count() == 0
    assert steps_back >= (1 if scripted else 3)


def test_a_hand_that_was_left_on_show_is_covered_on_coming_back(visit):
    page, owner = visit().page, Visitor().as_guest()
    become(page, owner)
    page.goto(on_one_device(owner, find(can_place)).get_absolute_url())
    Person(page).button("Vis mine brikker").click()
    expect(page.locator(HAND).first).to_be_visible()
    page.goto("/regler/")
    page.go_back()
    expect(Person(page).button("Vis mine brikker")).to_be_visible()
    assert page.locator(HAND).count() == 0


def test_another_persons_move_is_played_and_leaves_focus_and_camera_alone(visit):
    game, mormor, emma = by_link(current := find(can_place))
    update(emma.player, teaches=False)  # a lesson that comes or goes resizes the table
    table = visit(**MOTION)
    page, tiles = table.page, table.page.locator("#bord .tile:visible")
    become(page, emma)
    page.goto(game.get_absolute_url())
    table.tap(page.locator(HAND).last)
    page.locator(HAND).first.focus()
    page.evaluate("new Promise((done) => setTimeout(done, 400))")  # the camera's glide
    tiles.first.element_handle().wait_for_element_state("stable")
    focus, camera = table.focused.get_attribute("id"), tiles.first.bounding_box()

    with table.swap():
        mormor.act(game, mellem_move(current))
    expect(table.playing).to_have_count(0)
    expect(tiles).to_have_count(len(current.view().table.tiles) + 1)
    expect(table.focused).to_have_id(focus)
    expect(page.locator(HAND).last).to_have_attribute("aria-pressed", "true")
    assert tiles.first.bounding_box() == pytest.approx(camera, abs=1.5)


def test_a_phrase_gives_the_rack_back_by_itself(visit):
    game, mormor, emma = by_link(find(can_place))
    page = visit().page
    emma.act(game, "say:nice")
    become(page, mormor)
    page.goto(game.get_absolute_url())
    page.locator(".said").evaluate("(it) => it.getAnimations().forEach((each) => each.finish())")
    assert page.locator(".said").is_hidden()


def test_a_tile_has_no_focus_ring_for_a_finger_but_has_for_keys(visit):
    game, _, emma = by_link(find(can_place))
    page = visit(has_touch=True, is_mobile=True).page
    become(page, emma)
    page.goto(game.get_absolute_url())
    expect(page.locator(".piece:focus")).to_have_css("outline-style", "none")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".piece:focus")).to_have_css("outline-style", "solid")


def test_a_result_has_room_for_a_grandmother_and_brings_its_ledger_into_sight(visit):
    game, mormor, emma = by_link(current := find(can_go_out, players=4))
    game.seats.filter(index=0).update(name="Bedstemor")
    mormor.act(game, mellem_move(current))
    page = visit().page
    become(page, emma)
    page.goto(game.get_absolute_url())
    name = page.locator(".finishers b").first
    assert name.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    page.get_by_text("Se regnskabet").click()
    expect(page.locator(".sums")).to_be_in_viewport(ratio=0.95)


def test_the_family_pages_fit_a_phone_and_pass_axe(visit):
    page, host, stranger = visit().page, Visitor().as_guest(), Visitor()
    lobby, invitation = invite(host, seat3="person")
    game, mormor, emma = by_link(find(can_place, players=3))
    ended, winner, _ = finished_match()
    url = game.get_absolute_url()
    visits = [
        *((stranger, path) for path in ("/sammen/", invitation, "/invitation/x/", "/spil/")),
        (host, lobby.get_absolute_url()),
        (host, on_one_device(host, find(can_place)).get_absolute_url()),
        (host, on_one_device(host, find(can_place), open_hands=True).get_absolute_url()),
        *((mormor, path) for path in ("/", "/spil/", url)),
        *((mormor, f"{url}?show={sheet}") for sheet in ("players", "phrases", "leave")),
        (emma, url),
        (winner, ended.get_absolute_url()),
    ]
    found = {}
    for number, (visitor, path) in enumerate(visits):
        become(page, visitor)
        page.goto(path)
        page.evaluate("document.querySelectorAll('main details').forEach((it) => (it.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        if faults := violations(page):
            found[number, path] = faults
    assert found == {}
