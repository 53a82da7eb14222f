from random import Random

import pytest

from games.engine import Deal
from games.models import Game
from games.tables import starting
from tests.browser.engines.phone import BOARD, FITTING_TILE, SLOT, button, wait_for
from tests.browser.table import PHONE, middle

pytestmark = [
    pytest.mark.slow,
    pytest.mark.one_database,
    # Selenium's WebKitGTK class calls its own base class in an outdated way.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

# Of those on show, the first leads on.
CONTROLS = [button("Læg her"), SLOT, FITTING_TILE, button("Træk"), button("Pas")]
NEXT_ROUND = button("Næste runde")


@pytest.fixture
def seated(phone, monkeypatch):
    """The phone, at the start of a match whose deal soon forces draws and a pass."""
    monkeypatch.setattr(starting, "fresh_deal", lambda players: Deal.shuffled(players, Random(3)))
    phone.open("/")
    phone.tap(button("Spil"), until=Game.objects.exists)
    wait_for(lambda: phone.shows(BOARD))
    return phone


def tap_on(phone):
    """Make the next tap of the round, or return False when it is over."""
    control = wait_for(lambda: next(filter(phone.shows, [NEXT_ROUND, *CONTROLS]), None))
    if control == NEXT_ROUND:
        return False
    if control == SLOT and not phone.reach(SLOT):
        phone.tap(button("Midt"), until=lambda: phone.reach(SLOT))
    phone.tap(control)
    return True


def test_a_whole_round(seated):
    assert seated.driver.call("() => [innerWidth, innerHeight]") == list(PHONE)
    assert any(not tap_on(seated) for _ in range(200))
    ended = Game.objects.get().current_round()
    assert ended.end
    assert {"draw", "pass"} < {str(event.move) for event in ended.events if event.seat == 0}


def test_a_drag_pans_the_table_and_places_nothing(seated, tmp_path):
    while len(Game.objects.get().current_round().moves) < 3 or not seated.shows(SLOT):
        assert tap_on(seated)
    moves, before = Game.objects.get().moves, seated.still(SLOT)
    x, y = middle(before)

    seated.drag(SLOT, (x + 40, y - 30))

    assert middle(seated.still(SLOT)) == pytest.approx((x + 40, y - 30), abs=2)
    assert Game.objects.get().moves == moves
    seated.screenshot(tmp_path / "panned.png")
    assert (tmp_path / "panned.png").read_bytes().startswith(b"\x89PNG")


def test_a_script_error_is_noticed(phone, faults):
    phone.open("/regler/")
    phone.driver.call("""() => {
        const notAsModule = document.createElement("script");
        notAsModule.src = "/static/js/game.js";
        document.head.append(notAsModule);
    }""")
    assert "game.js:" in wait_for(lambda: faults).pop()
