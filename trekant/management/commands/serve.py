import os
import shutil
import socket
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections

from trekant import environment
from trekant.operations import checks
from trekant.operations.databases import Schema, database_errors, migrate
from trekant.operations.greeting import greeting
from trekant.operations.server import THREADS, Server, listen, threads_on_postgres

# django-htmx also bundles htmx 4 and extensions, which take seconds to compress.
UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]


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
            _listen(bind).close()  # meanwhile a proxy is refused at once, not kept waiting
            _wait_for_postgres()
        listener = _listen(bind)
        with database_errors():
            is_new = _prepare(listener.getsockname()[1])
            news = greeting(listener, is_new)
        connections.close_all()  # a connection must not be shared with the forked workers
        import_module("games.push.delivery")  # before the fork, so that the workers share it

        def announce() -> None:
            self.stdout.write(news)
            self.stdout.flush()

        threads = threads_on_postgres(workers) if on_postgres else THREADS
        Server(
            import_module("trekant.wsgi").application, listener, workers, announce, threads
        ).run()


def _default_bind() -> str:
    if not (port := settings.PORT):
        return "127.0.0.1:8000"
    if not _is_port(port):
        raise CommandError(f"PORT must be a number like 8000, not {port!r}.")
    return f"[::]:{port}" if socket.has_dualstack_ipv6() else f"0.0.0.0:{port}"


def _is_port(text: str) -> bool:
    return text.isdecimal() and int(text) <= 65535


def _wait_for_postgres() -> None:
    from trekant.operations.postgres.base import wait_for_postgres  # psycopg is optional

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
    """Returns whether the database was made just now."""
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        if settings.METRICS_TOKEN:
            _share_metrics(settings.DATA_DIR / "metrics" / str(port))
        is_new = not Schema(DEFAULT_DB_ALIAS).is_ours
        migrate()
        checks.match_installation()
        call_command("collectstatic", verbosity=0, interactive=False, ignore=UNUSED_STATIC)
    except OSError as error:
        raise CommandError(environment.unusable(settings.DATA_DIR, error)) from None
    return is_new


def _share_metrics(directory: Path) -> None:
    """Where the workers keep their counts. prometheus_client looks for it when it is imported."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(mode=0o700, parents=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(directory)
