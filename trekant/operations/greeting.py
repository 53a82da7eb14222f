"""What `serve` tells its owner at start: where the data is, and where to play."""

import os
import socket
import subprocess
import sys
from io import StringIO
from ipaddress import IPv4Address, ip_address

import psutil
import segno
from django.conf import settings
from django.template.defaultfilters import pluralize

from games.models import Player
from trekant.operations.backups import rotation

from .databases import describe_database
from .nightly import data_loss_warning
from .proxies import is_on_a_local_network

PATIENCE = 2  # seconds for the network to say whether it knows this computer's name
_HOW = "`make run PORT={0}`, or --bind 0.0.0.0:{0}"
_LOOK_UP = "import socket, sys; print(*socket.gethostbyname_ex(sys.argv[1])[2])"
_LIGHT_ON_DARK, _PLAIN = "\033[97;40m", "\033[0m"


def greeting(listener: socket.socket, is_new: bool) -> str:
    bound, port = listener.getsockname()[:2]
    host = "127.0.0.1" if ip_address(bound).is_unspecified else bound
    lines = [f"Trekantdomino is running at {_url(host, port)} (stop with Ctrl+C)"]
    return "\n".join([*lines, *_about_the_data(is_new), *_about_the_address(bound, port)])


def _about_the_data(is_new: bool) -> list[str]:
    players = Player.objects.count()
    if is_new:
        lines = [f"It has just made {describe_database()}, which is new and empty."]
    else:
        lines = [f"It uses {describe_database()}, with {players} player{pluralize(players)}."]
    if warning := data_loss_warning():
        lines.append(warning)
    if settings.SKIP_CHORES:
        return [*lines, "This server makes no backups, since TREKANT_SKIP_CHORES is set."]
    return [*lines, f"It keeps {rotation.KEPT} nightly backups in {settings.BACKUP_DIR}"]


def _about_the_address(bound: str, port: int) -> list[str]:
    if settings.SECURE_SSL_REDIRECT:
        return [f"Players open {settings.BASE_URL}/"]
    if ip_address(bound).is_loopback and not settings.TRUSTED_PROXIES:
        return [f"Only this computer can open it. To let phones in: {_HOW.format(port)}"]
    if settings.BASE_URL:
        return _for_phones(f"{settings.BASE_URL}/")
    # A container's own address leads nowhere from outside. Container runtimes set that variable.
    own = [] if os.environ.get("container") else home_addresses()  # noqa: SIM112
    if not ip_address(bound).is_unspecified:
        own = [each for each in own if each == bound]
    if not own:
        return []
    numeric, name = _url(own[0], port), lasting_name(own)
    if name:
        advice = f"so one that began at {numeric}, or cannot open the name, uses that."
    else:
        advice = "so have your router always give this computer the same."
    address = _url(name, port) if name else numeric
    return [*_for_phones(address), f"A phone's games belong to the address, {advice}"]


def home_addresses() -> list[str]:
    """List this computer's addresses on local networks, with the likeliest for phones first."""
    in_use = {interface for interface, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for interface, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if interface in in_use and each.family == socket.AF_INET
        if is_on_a_local_network(IPv4Address(each.address)) and not each.ptp  # as a VPN's is
    ]
    # A computer is number 1 only on networks of its own making, for containers and the like.
    return sorted(found, key=lambda each: (each.endswith(".1"), not each.startswith("192.168.")))


def lasting_name(addresses: list[str]) -> str | None:
    """Give the computer's mDNS name, if it answers to it. That outlasts a new DHCP lease."""
    name = f"{socket.gethostname().partition('.')[0].lower()}.local"
    # In a process of its own, since a lookup takes no time limit, and is unsafe before a fork.
    asking = [sys.executable, "-I", "-c", _LOOK_UP, name]
    try:
        answer = subprocess.run(asking, capture_output=True, text=True, timeout=PATIENCE).stdout
    except subprocess.TimeoutExpired:
        return None
    return name if set(answer.split()) & set(addresses) else None


def _for_phones(address: str) -> list[str]:
    drawing = StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if sys.stdout.isatty():  # on a light terminal the code would be inverted
        rows = [f"{_LIGHT_ON_DARK}{row}{_PLAIN}" for row in rows]
    return [f"Phones and computers on this network open {address}", *rows]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
