import pytest

from games.people.middleware import DEVICE_COOKIE
from games.tables.store import update
from tests.browser.chromium import QUIET, chromium_path
from tests.browser.table import PHONE, TablePage
from tests.saved import new_guest, store


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": chromium_path(), "args": QUIET}


@pytest.fixture
def visit(transactional_db, live_server, browser):
    """Opens a page in a new browser, seated at a position if one is given.

    The player has a newcomer's settings, except those that `on` and `off` name.
    """
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(live_server.url):
            faults.append(f"a request to another host: {request.url}")

    def open_page(current=None, *, path="/", size=PHONE, level="mellem", on=(), off=(), **options):
        options.setdefault("reduced_motion", "reduce")
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        game = None
        if current:
            player, token = new_guest()
            update(player, **dict.fromkeys(off, False) | dict.fromkeys(on, True))
            game = store(player, current, level)
            context.add_cookies([{"name": DEVICE_COOKIE, "value": token, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", note_request)
        page.goto(path)
        return TablePage(page, game, options.get("java_script_enabled", True))

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
