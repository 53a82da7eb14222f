from random import Random
from threading import Event

import pytest

from games.engine import Deal, Placement
from games.models import Game, Player
from games.pad.models import Pad
from games.tables import solo
from tests.browser.engines.phone import BOARD, FITTING_TILE, PATIENCE, SLOT, button, wait_for
from tests.browser.hardening import hardened
from tests.browser.pad import IS_KEPT
from tests.browser.table import PHONE, middle
from tests.browser.wrapping import wrapped
from tests.saved import UNHELPED

pytestmark = [
    pytest.mark.one_database,
    # Selenium's WebKitGTK class calls its own base class in an outdated way.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

# Of those on show, the first leads on.
CONTROLS = [button("Læg her"), SLOT, FITTING_TILE, button("Træk"), button("Pas")]
NEXT_ROUND = button("Næste runde")
BUSY = '//*[contains(@class, "playing") or contains(@class, "laying") or @class="flying "]'


def wait_for_the_table(phone):
    wait_for(lambda: phone.shows(BOARD))
    wait_for(lambda: phone.driver.call("() => document.readyState") == "complete")


@pytest.fixture
def seated(phone, monkeypatch):
    """The phone, at the start of a match whose deal soon forces draws and a pass."""
    monkeypatch.setattr(solo, "fresh_deal", lambda count, rules: Deal.shuffled(count, Random(3)))
    monkeypatch.setattr(solo, "_can_place", lambda *arguments: True)  # or it would be reshuffled
    phone.open("/")
    phone.driver.call("() => document.querySelector('[name=level][value=mellem]').click()")
    phone.tap(button("Spil"), until=Game.objects.exists)
    wait_for_the_table(phone)  # Leaving sooner would lose the cookie, or cut scripts off.
    Player.objects.update(**UNHELPED)
    phone.open("/")
    wait_for_the_table(phone)
    return phone


def moves_made():
    return Game.objects.get().current_round().moves


def next_control(phone):
    """Once the moves have been played back."""

    def ready():
        return not phone.shows(BUSY) and next(filter(phone.shows, [NEXT_ROUND, *CONTROLS]), None)

    return wait_for(ready)


def tap_on(phone):
    """Make the next tap of the round, or return False when it is over."""
    control = next_control(phone)
    if control == NEXT_ROUND:
        return False
    if control == SLOT and not phone.reach(SLOT):
        phone.driver.call("() => document.getElementById('centre').click()")
        wait_for(lambda: phone.reach(SLOT))
    phone.tap(control)
    return True


def test_a_whole_round_with_a_drag(seated, tmp_path):
    assert seated.driver.call("() => [innerWidth, innerHeight]") == list(PHONE)
    while len(moves_made()) < 4 or next_control(seated) != FITTING_TILE:
        assert tap_on(seated)
    before = len(moves_made())
    seated.drag(FITTING_TILE, SLOT)
    assert isinstance(wait_for(lambda: moves_made()[before:])[0], Placement)
    wait_for(lambda: not seated.shows(SLOT))
    next_control(seated)
    seated.screenshot(tmp_path / "dragged.png")

    assert any(not tap_on(seated) for _ in range(200))
    ended = Game.objects.get().current_round()
    assert ended.end
    assert {"draw", "pass"} < {str(event.move) for event in ended.events if event.seat == 0}


def test_a_drag_pans_the_table_and_places_nothing(seated, tmp_path):
    while len(moves_made()) < 3 or not seated.shows(SLOT):
        assert tap_on(seated)
    moves, before = Game.objects.get().moves, seated.still(SLOT)
    x, y = middle(before)

    seated.drag(SLOT, (x + 40, y - 30))

    assert middle(seated.still(SLOT)) == pytest.approx((x + 40, y - 30), abs=2)
    assert Game.objects.get().moves == moves
    seated.screenshot(tmp_path / "panned.png")
    assert (tmp_path / "panned.png").read_bytes().startswith(b"\x89PNG")


def test_a_slot_takes_the_tile_though_no_look_is_answered(seated, live_server):
    while len(moves_made()) < 4 or next_control(seated) != FITTING_TILE:
        assert tap_on(seated)
    before, moved = len(moves_made()), Event()

    def holding_looks(site, environ, start_response):
        if environ["REQUEST_METHOD"] == "GET" and "HTTP_HX_REQUEST" in environ:
            moved.wait(PATIENCE)
            start_response("204 No Content", [])
            return [b""]
        return site(environ, start_response)

    with wrapped(live_server, holding_looks):
        seated.tap(FITTING_TILE, until=lambda: seated.shows(SLOT))
        seated.still(SLOT)
        seated.tap(SLOT, until=lambda: moves_made()[before:])
        moved.set()
    assert isinstance(moves_made()[before], Placement)
    next_control(seated)


def test_play_behind_a_hardening_proxy(phone, live_server, faults):
    with hardened(live_server):
        phone.open("/")
        phone.tap(button("Spil"), until=Game.objects.exists)
        wait_for(lambda: phone.shows(BOARD) and phone.shows('//*[contains(@class, "has-camera")]'))
        while len(moves_made()) < 6:
            assert tap_on(phone)
        next_control(phone)
        assert phone.driver.call("""() => [...document.querySelectorAll(".world, .seat")]
            .every(({ style }) => style.getPropertyValue("--w") || style.getPropertyValue("--size"))
        """)
        phone.open("/regler/")
    faults[:] = [each for each in faults if not each.startswith("style-src")]


def test_a_script_error_is_noticed(phone, faults):
    phone.open("/regler/")
    phone.driver.call("""() => {
        const notAsModule = document.createElement("script");
        notAsModule.src = "/static/play/game.js";
        document.head.append(notAsModule);
    }""")
    assert "game.js:" in wait_for(lambda: faults).pop()


def test_a_move_that_is_cut_off_is_noticed(seated, faults):
    seated.driver.call("""() => {
        htmx.ajax("post", location.pathname, { source: "#act" }).catch(() => {});
        htmx.trigger("#act", "htmx:abort");
    }""")
    assert wait_for(lambda: faults).pop() == "a move was cut off"


def test_a_pad_outlasts_a_reload_while_the_server_is_down(phone, live_server):
    def down(site, environ, start_response):
        start_response("502 Bad Gateway", [("Content-Type", "text/plain")])
        return [b"Down"]

    def lay(digits):
        for digit in digits:
            phone.tap(button(digit))

    phone.open("/pointblok/")
    phone.driver.call("() => { name1.value = 'Mormor'; name2.value = 'Emma'; }")
    phone.tap(button("Start"), until=Pad.objects.exists)
    wait_for(lambda: phone.shows('//*[@id="choice0"]'))
    wait_for(lambda: phone.driver.call(IS_KEPT))
    with wrapped(live_server, down):
        phone.tap('//*[@id="choice0"]')
        lay("555")
        phone.open(Pad.objects.get().get_absolute_url())
        wait_for(lambda: phone.shows('//*[@id="scorers"]//strong[. = "25"]'))
        lay("345")
        assert Pad.objects.get().totals == [0, 0]
    wait_for(lambda: Pad.objects.get().totals == [25, 12])
