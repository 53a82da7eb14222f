from datetime import datetime

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from daily.clock import DENMARK
from games.push.outbox import wait_until_sent

from .push_mock import PushService
from .saved import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "new_database", "new_postgres"}


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if not (DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")):
            item.add_marker(pytest.mark.one_database)


@pytest.fixture
def visitor(db):
    return Visitor().as_guest()


@pytest.fixture
def stranger(db):
    return Visitor().as_guest()


@pytest.fixture
def push_service(transactional_db, settings):
    with PushService() as service:
        settings.PUSH_ORIGIN = service.origin
        yield service
        service.answering.set()
        wait_until_sent()


@pytest.fixture
def clock():
    """Call it with a Danish wall-clock time, or one with an offset, to stop the clock there."""

    def move_to(text):
        moment = datetime.fromisoformat(text)
        traveller.move_to((moment if moment.tzinfo else moment.replace(tzinfo=DENMARK)).timestamp())

    with time_machine.travel(0, tick=False) as traveller:
        move_to("2026-06-10 12:00")
        yield move_to
