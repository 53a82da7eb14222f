import os
import secrets
from contextlib import ExitStack
from datetime import datetime
from random import Random
from types import SimpleNamespace

import pytest
import time_machine
from django.db import connection
from hypothesis import HealthCheck, settings

from daily import editor
from daily.clock import DENMARK
from games.push.models import Parcel
from games.push.outbox import sender
from tests.processes import Server, postgres_admin
from tests.push.mock import PushService, wait_until_sent
from tests.saved import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=1200)
settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "new_database", "new_postgres"}
WITH_PROCESSES = ("tests/browser/", "tests/operations/")  # These start browsers and real servers.


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if not (DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")):
            item.add_marker(pytest.mark.one_database)
        if item.nodeid.startswith(WITH_PROCESSES) and not item.get_closest_marker("quick"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """A thread that outlives its test may hold a connection, which would keep the database."""
    yield
    if connection.vendor == "postgresql":
        postgres_admin(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{connection.settings_dict['NAME']}'"
        )


@pytest.fixture(autouse=True)
def seeded_chance(request, monkeypatch):
    """Each test gets the same deals, computers' seeds and portraits on every run."""
    chance = Random(request.node.name)
    source = SimpleNamespace(
        SystemRandom=lambda: chance, token_hex=lambda size: chance.randbytes(size).hex()
    )
    monkeypatch.setattr("games.tables.setup.secrets", source)
    monkeypatch.setattr("daily.deals.secrets", source)
    monkeypatch.setattr("games.people.players.secrets", Random(request.node.name))


@pytest.fixture(autouse=True)
def hasty_editor(monkeypatch):
    """A day's deal is hardly searched for. tests/daily/test_editor.py gives the editor time."""
    monkeypatch.setattr(editor, "THOROUGH", (editor.Heat(2, 1),))
    monkeypatch.setattr(editor, "QUICK", (editor.Heat(1, 1),))
    monkeypatch.setattr(editor, "FOR_TARGETS", editor.Heat(1, 8))


@pytest.fixture
def client():
    """A browser that has not been here before, in place of pytest-django's, which skips CSRF."""
    return Visitor()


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
        Parcel.objects.all().delete()
        sender.loop.wake()  # so that its thread ends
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


@pytest.fixture
def new_postgres():
    """Makes empty databases, and gives the settings that select one."""
    if "DATABASE_URL" not in os.environ:
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
    names = []

    def create(options=""):
        names.append(f"test_trekant_{secrets.token_hex(6)}")
        postgres_admin(f"CREATE DATABASE {names[-1]} {options}")
        return {"DATABASE_URL": f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{names[-1]}"}

    yield create
    for name in names:
        postgres_admin(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def new_database(request):
    return request.getfixturevalue("new_postgres") if "DATABASE_URL" in os.environ else dict


@pytest.fixture
def closing(new_database):
    """Ends what it is given with the test, before the databases go."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def server(tmp_path, new_database, closing):
    return closing(Server(tmp_path / "data", **new_database()))
