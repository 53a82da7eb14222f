"""`trekant serve` prepares the site, tells its owner where it is, and starts the server."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from importlib import import_module
from io import StringIO
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import Any

import psutil
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.template.defaultfilters import pluralize

from games.models import Player
from trekant import environment
from trekant.operations import checks, databases
from trekant.operations.backups import rotation
from trekant.operations.databases import Schema, database_errors, describe_database
from trekant.operations.nightly import data_loss_warning
from trekant.operations.proxies import is_on_a_local_network
from trekant.operations.server import THREADS, Server, listen, threads_on_postgres

# django-htmx also bundles htmx 4 and extensions, which take seconds to compress.
UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]
_LOOK_UP = "import socket, sys; print(*socket.gethostbyname_ex(sys.argv[1])[2])"
_LIGHT_ON_DARK, _PLAIN = "\033[97;40m", "\033[0m"


class Command(BaseCommand):
    help = "Bring the database up to date, serve the site, and back it up every night."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bind",
            metavar="HOST:PORT",
            help="default: 127.0.0.1:8000, or all addresses if the variable PORT is set",
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=min(max(os.cpu_count() or 2, 2), 8),
            help="server processes (default: one a core, from 2 to 8)",
        )

    def handle(self, *args: Any, bind: str | None, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        for fault in checks.operator_is_named():
            raise CommandError(fault.msg)
        bind = bind or _default_bind()
        on_postgres = connection.vendor == "postgresql"
        if on_postgres:
            _listen(bind).close()  # The port is only tried, so that no proxy waits on it meanwhile.
            _wait_for_postgres()
        listener = _listen(bind)
        with database_errors():
            is_new = _prepare(listener.getsockname()[1])
            message = greeting(listener, is_new)
        connections.close_all()  # The forked workers must not share a connection.
        for module in (settings.ROOT_URLCONF, "games.push.delivery"):
            import_module(module)  # The workers share what is loaded before the fork.

        def announce() -> None:
            self.stdout.write(message)
            self.stdout.flush()

        threads = threads_on_postgres(workers) if on_postgres else THREADS
        application = import_module("trekant.wsgi").application
        Server(application, listener, workers, announce, threads).run()


def _default_bind() -> str:
    if not (port := settings.PORT):
        return "127.0.0.1:8000"
    if not _is_port(port):
        raise CommandError(f"PORT must be a number like 8000, not {port!r}.")
    return f"[::]:{port}" if socket.has_dualstack_ipv6() else f"0.0.0.0:{port}"


def _is_port(text: str) -> bool:
    return text.isdecimal() and int(text) <= 65535


def _wait_for_postgres() -> None:
    from trekant.operations.postgres.base import wait_for_postgres  # psycopg is optional.

    try:
        with database_errors():
            wait_for_postgres()
    except KeyboardInterrupt:
        raise CommandError("Stopped while waiting for the database.") from None


def _listen(bind: str) -> socket.socket:
    host, _, port = bind.rpartition(":")
    if not host or not _is_port(port):
        raise CommandError(f"--bind must be HOST:PORT, like 127.0.0.1:8000, not {bind!r}.")
    try:
        return listen(host.strip("[]"), int(port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {bind} ({cause}). Try another --bind.") from None


def _prepare(port: int) -> bool:
    """Migrate and collect the static files, and return whether the database is new."""
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        if settings.METRICS_TOKEN:
            _share_metrics(settings.DATA_DIR / "metrics" / str(port))
        with databases.migration_lock():  # Another server may be dropping the tables looked at.
            is_new = not Schema(DEFAULT_DB_ALIAS).is_ours
        databases.migrate()
        checks.match_installation()
        call_command("collectstatic", verbosity=0, interactive=False, ignore=UNUSED_STATIC)
    except OSError as error:
        raise CommandError(environment.unusable(settings.DATA_DIR, error)) from None
    return is_new


def _share_metrics(directory: Path) -> None:
    """Give the workers a directory for their counts, before prometheus_client is imported."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(mode=0o700, parents=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(directory)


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
        how = f"`make run PORT={port}`, or --bind 0.0.0.0:{port}"
        return [f"Only this computer can open it. To let phones in: {how}"]
    if settings.BASE_URL:
        return _for_phones(f"{settings.BASE_URL}/")
    # A container's own address leads nowhere from outside. Container runtimes set that variable.
    own = [] if os.environ.get("container") else home_addresses()  # noqa: SIM112
    if not ip_address(bound).is_unspecified:
        own = [each for each in own if each == bound]
    if not own:
        return []
    numeric, name = _url(own[0], port), mdns_name(own)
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
        if is_on_a_local_network(IPv4Address(each.address)) and not each.ptp  # VPNs have `ptp`.
    ]
    # An address that ends in .1 is usually on a network that this computer made for containers.
    return sorted(found, key=lambda each: (each.endswith(".1"), not each.startswith("192.168.")))


def mdns_name(addresses: list[str]) -> str | None:
    """Return the computer's .local name if it answers to it, since that outlasts a DHCP lease."""
    name = f"{socket.gethostname().partition('.')[0].lower()}.local"
    # The lookup gets its own process, since it takes no time limit, and is unsafe before a fork.
    command = [sys.executable, "-I", "-c", _LOOK_UP, name]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    except subprocess.TimeoutExpired:
        return None
    return name if set(answer.split()) & set(addresses) else None


def _for_phones(address: str) -> list[str]:
    drawing = StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if sys.stdout.isatty():  # On a light terminal, the QR code would be inverted.
        rows = [f"{_LIGHT_ON_DARK}{row}{_PLAIN}" for row in rows]
    return [f"Phones and computers on this network open {address}", *rows]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
