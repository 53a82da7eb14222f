"""Real `trekant` processes, on the kind of database that the suite runs on."""

import os
import secrets
from contextlib import ExitStack

import pytest

from tests.processes import Server, postgres_admin


@pytest.fixture
def new_postgres():
    """Makes empty databases, and gives the settings that select one."""
    if "DATABASE_URL" not in os.environ:
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
    names = []

    def create():
        names.append(f"test_trekant_{secrets.token_hex(6)}")
        postgres_admin(f"CREATE DATABASE {names[-1]}")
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
