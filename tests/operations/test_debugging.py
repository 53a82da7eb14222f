from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from tests.processes import Server, one_line, run
from trekant.operations.middleware import for_this_machine

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize("address", ["https://trekant.example", "http://192.0.2.1:8000"])
def test_debug_mode_with_a_public_address_stops_start_up(tmp_path, address):
    result = run(tmp_path, "check", TREKANT_DEBUG="1", TREKANT_BASE_URL=address)
    assert "TREKANT_DEBUG" in one_line(result)


@pytest.mark.parametrize(
    ("request_", "is_served"),
    [
        ({"REMOTE_ADDR": "127.0.0.1"}, True),
        ({"REMOTE_ADDR": "::ffff:127.0.0.1"}, True),
        ({"REMOTE_ADDR": "192.0.2.1"}, False),
        ({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
        ({"REMOTE_ADDR": "127.0.0.1", "SERVER_PROTOCOL": "HTTP/1.0"}, False),
    ],
)
def test_debug_mode_serves_this_machine_alone(request_, is_served):
    site = Mock()
    for_this_machine(site)(request_, Mock())
    assert site.called == is_served


def test_no_debug_page_passes_a_trusted_proxy(tmp_path):
    settings = {"TREKANT_DEBUG": "1", "TREKANT_TRUSTED_PROXIES": "127.0.0.1"}
    answers = []
    with Server(tmp_path / "data", **settings) as server:
        for headers in ({}, {"X-Forwarded-For": "192.0.2.1"}):
            connection = HTTPConnection("127.0.0.1", server.port)
            connection.request("GET", "/ingenting", headers=headers)
            with connection.getresponse() as response:
                answers.append((response.status, b"URLconf" in response.read()))
            connection.close()
    assert answers == [(404, True), (503, False)]
