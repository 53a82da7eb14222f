"""The address that `serve` gives for phones, on a made-up network."""

import socket
from types import SimpleNamespace

import pytest
import segno

from trekant.management.commands import serve

pytestmark = pytest.mark.django_db

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "unplugged": "192.168.0.7",
    "vpn": "10.8.0.6",
    "wifi": "10.0.0.20",
}


@pytest.fixture
def greet(monkeypatch):
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, ptp=name == "vpn")]
        for name, address in INTERFACES.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setattr("socket.gethostname", lambda: "Stuen.lan")
    monkeypatch.delenv("container", raising=False)

    def greet(bound, look_up="raise OSError"):
        monkeypatch.setattr(serve, "_LOOK_UP", look_up)
        return serve.greeting(SimpleNamespace(getsockname=lambda: (bound, 8000)), is_new=False)

    return greet


def modules_in(text):
    """Read the drawing back, with 1 for a dark module and less its border of two."""
    rows = [line for line in text.splitlines() if line.startswith("█")]
    halves = [[int(sign in dark) for sign in row] for row in rows for dark in (" ▄", " ▀")]
    return [row[2:-2] for row in halves[2:-1]]


@pytest.mark.parametrize(
    ("bound", "look_up", "address"),
    [
        ("::", "print('127.0.0.1 10.0.0.20')", "http://stuen.local:8000/"),
        ("0.0.0.0", "raise OSError", "http://10.0.0.20:8000/"),
        ("0.0.0.0", "print('10.0.0.21')", "http://10.0.0.20:8000/"),  # another has the name
        ("0.0.0.0", "import time; time.sleep(60)", "http://10.0.0.20:8000/"),
        ("172.17.0.1", "print('10.0.0.20')", "http://172.17.0.1:8000/"),
    ],
)
def test_phones_get_a_lasting_name_if_it_leads_here_and_else_the_number(
    greet, bound, look_up, address
):
    said = greet(bound, look_up)
    assert f"open {address}\n" in said
    assert modules_in(said) == [list(row) for row in segno.make_qr(address).matrix]


def test_no_address_is_given_that_phones_cannot_open(greet, monkeypatch, settings):
    assert "Only this computer" in greet("127.0.0.1")
    monkeypatch.setenv("container", "docker")
    assert "Phones" not in greet("::")
    settings.BASE_URL = "http://spil.lan"
    assert "open http://spil.lan/\n█" in greet("::")
    assert "Only this computer" in greet("127.0.0.1")
    settings.BASE_URL, settings.SECURE_SSL_REDIRECT = "https://spil.example", True
    assert greet("::").endswith("Players open https://spil.example/")
