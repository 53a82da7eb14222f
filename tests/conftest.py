import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture
def visitor(db):
    return Visitor().as_guest()


@pytest.fixture
def stranger(db):
    return Visitor().as_guest()
