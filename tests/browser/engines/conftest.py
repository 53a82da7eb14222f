import pytest

from tests.browser.engines.drivers import chromium, webkit
from tests.browser.engines.faults import reporting_to
from tests.browser.engines.firefox import firefox
from tests.browser.engines.phone import Phone
from tests.browser.wrapping import wrapped


@pytest.fixture
def faults(live_server):
    """The script errors of the pages served. Any that are left fail the test."""
    reported = []
    with wrapped(live_server, reporting_to(reported)):
        yield reported
    assert reported == []


@pytest.fixture(params=[chromium, firefox, webkit])
def phone(request, transactional_db, live_server, faults, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with request.param(tmp_path) as driver:
        yield Phone(driver, f"http://127.0.0.1:{live_server.thread.port}")
